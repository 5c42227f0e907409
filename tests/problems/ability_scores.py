"""Problems about sets of six ability scores. Unless one says otherwise, a score is 4d6kh3."""

import icepool
from icepool import d

from tests.problems.problem import problem


def _score():
    return d(6).highest(4, 3)


def _mean_gap(die, players):
    return die.pool(players)[-1, ..., 1].sum().mean()


@problem(
    "With 3d6 scores: the best six of twelve scores, against the best of twelve characters",
    best_scores="3650234531698116243771342311/47751966659678405306351616",
    best_character="2500937356988701501680510192102918123369382848436918944254056958460739569605292152402920529956040592766626892725698202510881677355255916803968587997965032359014087933143/33447801879117641894502501579368983426020352596040367343281145031806126547517688602891263200960866433444077489026375057759116454411848941549489892092629334723810820096",
)
def ability_methods():
    score = 3 @ d(6)
    return [score.highest(12, 6).mean(), (6 @ score).highest(12).mean()]


@problem(
    "Among five players, someone's best score is below someone else's worst",
    outclassed="1291297562893718724246489119344062613418887704087587787158418846277074638654215393698893155/132702022186672776530966780095451837823857175546930972646781288853307201806803765746395512832",
)
def outclassed_player():
    def merged(table, player):
        return max(table[0], player[0]), min(table[1], player[1])

    worst_and_best = _score().pool(6)[1, ..., 1].expand()
    table = icepool.reduce(merged, [worst_and_best] * 5)
    return [table.map(lambda best_worst, worst_best: best_worst > worst_best).probability(True)]


@problem(
    "Sorted, each of one player's scores is at least the other player's",
    dominates="4701686587522549409131102629348356111/22452257707354557240087211123792674816",
)
def dominated_scores():
    scores = _score().pool(6)
    return [scores.sort_pair("<", scores).empty().probability(True)]


@problem(
    "How far apart the top scores of eight players lie",
    mean_gap="499451959030196595376907349980850919816768551700235174255401319707151136652188892749564728337022249119989786304695903117871267440449323670524728367671/127060358978488952473950858862613160491144626317708758875683215370392080555799581279016197553713794491363744887723184891949846048298419175092406714368",
)
def top_score_gap():
    return [_mean_gap(_score().highest(6), 8)]


@problem(
    "How far apart eight characters lie, priced as if bought with points",
    mean_gap="54446276758488837320879473354159981016612005766134701717905603512107455357202739954199355184111831909575038801322319363975610862351963546279972568267/1764727208034568784360428595314071673488119809968177206606711324588778896608327517764113854912691590157829790107266456832636750670811377431838982144",
)
def point_cost_gap():
    prices = (-9, -6, -4, -2, -1, 0, 1, 2, 3, 4, 5, 7, 9, 12, 15, 19)
    return [_mean_gap(6 @ _score().map(dict(enumerate(prices, 3))), 8)]

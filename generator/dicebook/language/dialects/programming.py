"""Phrases of Python, JavaScript and spreadsheets."""

from __future__ import annotations

from dicebook.language.dialects.dice_tools import UNKNOWN
from dicebook.language.dialects.phrases import Phrase, faces_passing

_SIGNS = {
    r"\*\*": "^",
    r"===": "==",
    r"=/=|!==|<>|~=": "!=",
    r"=>": ">=",
    r"=<": "<=",
    r"(?<![=!<>:])=(?!=)": "==",
}
_WORDS = {r"&&?": "and", r"\|\|?": "or", r"\bdiv\b": "//"}
_FUNCTIONS = {
    "P|Pr|prob|probability|odds": "chance",
    "avg|average|expected|AVERAGE": "mean",
    "std|stdev|stddev|STDEV": "sd",
    "len": "count",
    "sorted": "sort",
    "ceiling|roundup|ROUNDUP": "ceil",
    "int|rounddown|INT|ROUNDDOWN": "floor",
}
_METHODS = "mean|sd|median|mode"


def _within(value: str, low: str, high: str, negated: str = "") -> str:
    tests = [f"{{fresh}} {sign} {end}" for sign, end in ((">=", low), ("<=", high)) if end]
    if len(tests) == 1 and not negated:
        return tests[0].replace("{fresh}", value)
    both = " and ".join(tests)
    return f"let {{fresh}} = {value} in {f'not ({both})' if negated else both}"


def _among(value: str, options: str, negated: str) -> str:
    either = " or ".join(f"{{fresh}} == {option.strip()}" for option in options.split(","))
    return f"let {{fresh}} = {value} in {f'not ({either})' if negated else either}"


def _range(start: str, stop: str) -> str:
    return f"{start or 0}..{int(stop) - 1 if stop.isdecimal() else f'{stop} - 1'}"


_CONDITION = r"(?<![^(\[,]) ?(?!if\b|let\b)"  # it starts an argument, an item or the expression

PHRASES = (
    Phrase(
        r"\b(?P<call>(?:chance|mean)\( ?[^\W\d][\w.]*) ?=(?!=) ?",
        "{call} == ",
        symptom="too few arguments",
        cause="a single = does not compare",
    ),
    Phrase(r"(?P<share>[\d.]+ ?%) of ", "{share} * ", symptom=UNKNOWN),
    Phrase(r"<a:product> ?(?:%|\bmod(?:ulo)?\s) ?(?P<minus>-?)<b:atom>", "mod({a}, {minus}{b})"),
    Phrase(
        r"<value:sum> (?P<negated>not )?in (?:<low:sum>)? ?\.\. ?(?:<high:sum>)?",
        _within,
        is_loose=True,
    ),
    Phrase(r"<value:sum> (?P<negated>not )?in (?P<low>\d+)-(?P<high>\d+)", _within, is_loose=True),
    Phrase(
        r"<value:sum> ?==? ?<low:sum>\.\.(?:<high:sum>)?",
        _within,
        is_loose=True,
        symptom="this is a range",
    ),
    Phrase(
        r"\bin range\((?P<start>\d+), ?<stop:sum>\)",
        lambda start, stop: f"in {_range(start, stop)}",
    ),
    Phrase(r"\b(?P<face>\d+) in <roll:dice>", "count({roll}, {face}) > 0", is_loose=True),
    Phrase(
        r"\bcount\(<roll:atom>(?:, ?| )(?P<sign>[<>]=?|==?) ?(?P<face>\d+)\)",
        lambda roll, sign, face: f"count({roll}, {faces_passing(sign, face)})",
        symptom="expected a pool",
    ),
    Phrase(
        r"<roll:dice>\.(?P<end>highest|lowest)\((?P<number>\d+)\)",
        "{end}({roll}, {number})",
        symptom="expected a record",
    ),
    Phrase(r"<roll:dice>\.explode\(\)", "{roll}!", symptom="expected a record"),
    Phrase(r"<value:sum> (?:is )?between <low:sum> and <high:sum>", _within, is_loose=True),
    Phrase(
        r"<value:sum> (?P<negated>not )?in [(\[{](?P<options>[^()\[\]{}]+)[)\]}]",
        _among,
        is_loose=True,
    ),
    Phrase(
        r"<low:sum> ?(?P<first>[<>]=?) ?<value:sum> ?(?P<second>[<>]=?) ?<high:sum>",
        "let {fresh} = {value} in {low} {first} {fresh} and {fresh} {second} {high}",
        is_loose=True,
    ),
    Phrase(r"(?<=\w)\((?P<each>(?:[^()]|\([^()]*\))+ for \w+ in <values:rest>)\)", "([{each}])"),
    Phrase(rf"{_CONDITION}<a:some> if <test:some> else ", "if {test} then {a} else "),
    Phrase(rf"{_CONDITION}<test:some> ?\? ?<a:some> ?: ?", "if {test} then {a} else "),
    Phrase(r"\bif <test:some> ?: ?<a:some> else ?:? ?", "if {test} then {a} else "),
    Phrase(
        r"\b(?:if|IF) ?\( ?<test:rest>, ?<a:rest>, ?<b:rest>\)",
        "if {test} then {a} else {b}",
        is_loose=True,
        symptom=UNKNOWN,
    ),
    Phrase(
        rf"(?P<roll>\b\d*d\d+|\([^()]*\))\.(?P<name>{_METHODS})\(\)",
        lambda roll, name: f"{name}({roll.strip('()')})",
        symptom="expected a record",
    ),
    Phrase(r"\b(?:elif|elseif|elsif)\b", "else if", symptom=UNKNOWN),
    Phrase(r"\.\.\.|…", "..", symptom="whole number"),
    Phrase(r" (?P<word>AND|OR) ", lambda word: f" {word.lower()} ", symptom=UNKNOWN),
    Phrase(
        r"(?P<branch>\bthen (?:(?!\belse\b)[^,()\[\]]|\([^()]*\))++)(?=[,)\]]|$)",
        "{branch} else 0",
        "if needs an else",
    ),
    Phrase(r"^ ?= ?| ?; ?$", ""),
    *(Phrase(pattern, ours) for pattern, ours in _SIGNS.items()),
    *(Phrase(rf" ?{word} ?", f" {ours} ") for word, ours in _WORDS.items()),
    Phrase(r"(?<![\w!)])(?:!(?!=)|NOT\b) ?", "not "),
    Phrase(r"(?<![\w.])(?P<factor>\d+)\(", "{factor} * ("),
    Phrase(r"(?P<count>\d+) ?@ ?(?P<die>d\d+)", "{count}{die}"),
    *(
        Phrase(rf"\b(?:{names})\(", f"{ours}(", symptom=UNKNOWN)
        for names, ours in _FUNCTIONS.items()
    ),
    Phrase(r"\b[Mm]ath\.(?=(?:floor|ceil|round|abs|sqrt|max|min)\()", "", symptom=UNKNOWN),
    Phrase(r"\b(?P<word>True|False|TRUE|FALSE)\b", lambda word: word.lower(), symptom=UNKNOWN),
    Phrase(
        r"\b(?:[Mm]ath\.)?pow\(<a:atom>, ?<b:atom>\)", "{a} ^ {b}", is_loose=True, symptom=UNKNOWN
    ),
    Phrase(r"\brange\((?:<start:sum>, ?)?<stop:sum>\)", _range, symptom=UNKNOWN),
    Phrase(
        r"\b(?:(?:random\.)?randint|RANDBETWEEN)\(1, ?(?P<sides>\d+)\)", "d{sides}", symptom=UNKNOWN
    ),
)

"""The kinds of thing that a rule file defines. To add one, write its module and list it here."""

from dicebook.kinds.card import CardKind
from dicebook.kinds.fight import FightKind
from dicebook.kinds.fighter import FighterKind
from dicebook.kinds.map import MapKind
from dicebook.kinds.random_table import RandomTableKind
from dicebook.kinds.rule import Rule
from dicebook.kinds.scale import ScaleKind
from dicebook.kinds.schema import Kind
from dicebook.kinds.table import TableKind
from dicebook.kinds.term import TermKind

SECTIONS: dict[str, type[Kind]] = {
    "rules": Rule,
    "scales": ScaleKind,
    "tables": TableKind,
    "cards": CardKind,
    "random_tables": RandomTableKind,
    "maps": MapKind,
    "terms": TermKind,
    "fighters": FighterKind,
    "fights": FightKind,
}

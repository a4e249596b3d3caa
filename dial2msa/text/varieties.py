"""Dialect codes, and the group that each finer variety belongs to."""

from dial2msa.io.errors import InputError

GROUPS = ("egy", "glf", "irq", "lev", "mgr")
MSA = "msa"
OTHER = "other"  # Of a line that is not Arabic.
AUTO = "auto"  # In place of a code: identify each line.

# Each line: a group, then its varieties. Words after a code are other names for that code.
_NAMES = {
    "egy": "egy egyptian egypt eg arz, cai cairo, alx alexandria, asw aswan,"
    " sdn sudanese sudan apd, kha khartoum",
    "glf": "glf gulf khaleeji afb, uae emirati, ksa saudi ars najdi, kwt kuwaiti, doh doha,"
    " riy riyadh, jed jeddah, mus muscat, yem yemeni acq san sanaa",
    "irq": "irq iraqi iraq acm, bag baghdad, bas basra, mos mosul",
    "lev": "lev levantine shami apc ajp, pal palestinian, syr syrian, leb lebanese, jor jordanian,"
    " bei beirut, dam damascus, ale aleppo, amm amman, sal salt, jer jerusalem",
    "mgr": "mgr maghrebi magharebi, alg algiers algerian arq, anb annaba, tun tunis tunisian aeb,"
    " mar moroccan darija ary, lib libyan, rab rabat, fes, sfx sfax, tri tripoli, ben benghazi",
}
_VARIETIES = [(group, names.split()) for group, line in _NAMES.items() for names in line.split(",")]
_CODE_OF = {name: names[0] for _, names in _VARIETIES for name in names}
_GROUP_OF = {names[0]: group for group, names in _VARIETIES}


def find_code(name: str) -> str | None:
    """The code for a dialect's code or English name in any letter case, if it is one."""
    return _CODE_OF.get(name.strip().lower())


def parse_code(name: str) -> str:
    if code := find_code(name):
        return code
    raise InputError(f"unknown dialect {name!r}; use one of {', '.join(GROUPS)}")


def group_of(code: str) -> str:
    return _GROUP_OF[parse_code(code)]

"""Real reactions, family by family, written without coefficients. `write_reactions.py` balances them.

Every table lists what is known to happen, so a combination that is left out is left out on purpose: FeI3, CuI2,
AgOH and Al2(CO3)3 do not form, and nitric acid frees no hydrogen.
"""

import re
from collections.abc import Iterator
from itertools import combinations, product
from math import gcd

Equations = Iterator[str]

CHARGES = {
    ion: charge
    for charge, ions in {
        1: "H Li Na K Rb Cs Ag NH4 F Cl Br I OH NO3 NO2 HCO3 HSO3 ClO3 ClO4 BrO3 IO3 MnO4 CH3COO",
        2: "Mg Ca Sr Ba Zn Cd Mn Fe Co Ni Cu Sn Pb Hg O S SO4 SO3 CO3 CrO4 Cr2O7 S2O3 C2O4",
        3: "Al Ga In Sc Y La Bi Cr Fe(III) N P PO4",
    }.items()
    for ion in ions.split()
}
FREE = {"H": "H2", "N": "N2", "O": "O2", "F": "F2", "Cl": "Cl2", "Br": "Br2", "I": "I2", "P": "P4"}
ACTIVITY = ("Mg", "Al", "Mn", "Zn", "Fe", "Cd", "Co", "Ni", "Sn", "Pb", "Cu", "Ag")
STRONG_BASES = ("Li", "Na", "K", "Ca", "Sr", "Ba")

# The anions with which each cation makes a common salt that dissolves in water.
SOLUBLE = {
    cation: anions.split()
    for cations, anions in {
        "Li Na K Rb Cs NH4 Mg Zn Cd Mn Co Ni": "Cl Br I NO3 SO4 CH3COO",
        "Ca Sr Ba": "Cl Br I NO3 CH3COO",
        "Al Cr Fe(III) Cu": "Cl Br NO3 SO4",
        "Fe": "Cl Br I SO4",
        "Sn": "Cl SO4",
        "Pb": "NO3 CH3COO",
        "Ag": "NO3",
    }.items()
    for cation in cations.split()
}
# The cations that each anion precipitates as the plain salt.
INSOLUBLE = {
    "F": "Mg Ca Sr Ba Pb", "Cl": "Ag Pb", "Br": "Ag Pb", "I": "Ag Pb", "SO4": "Ca Sr Ba Pb",
    "CO3": "Ca Sr Ba Mn Fe Cd Ag", "PO4": "Ca Sr Ba Al Fe(III) Zn Ag Pb", "S": "Mn Fe Co Ni Cu Zn Cd Pb Ag",
    "OH": "Mg Al Cr Mn Fe Fe(III) Co Ni Cu Zn Cd", "CrO4": "Ba Sr Pb Ag", "C2O4": "Ca Sr Ba",
}  # fmt: skip
FUELS = """
    CH4 C2H2 C2H4 C2H6 C3H4 C3H6 C3H8 C4H6 C4H8 C4H10 C5H8 C5H10 C5H12 C6H6 C6H10 C7H8 C8H8 CH3OH C2H5OH C3H7OH
    C4H9OH C6H5OH HCHO CH3CHO CH3COCH3 C4H8O HCOOH CH3COOH C2H5COOH C3H7COOH C2H6O2 C3H8O3 C3H6O3 C4H4O C6H5COOH
"""


def salt(cation: str, anion: str) -> str:
    """The neutral formula of two ions."""
    if (cation, anion) == ("H", "CH3COO"):
        return "CH3COOH"
    shared = gcd(CHARGES[cation], CHARGES[anion])
    parts = ((cation.removesuffix("(III)"), CHARGES[anion] // shared), (anion, CHARGES[cation] // shared))
    return "".join(
        ion if count == 1 else f"{ion}{count}" if re.fullmatch("[A-Z][a-z]?", ion) else f"({ion}){count}"
        for ion, count in parts
    )


def each(template: str, **choices: str) -> Equations:
    """The template with every mix of the choices. `[cation anion]` stands for the salt of the two."""
    for chosen in product(*(values.split() for values in choices.values())):
        filled = template.format_map(dict(zip(choices, chosen, strict=True)))
        yield re.sub(r"\[(\S+) (\S+)\]", lambda ions: salt(ions[1], ions[2]), filled)


def _elements(compound: str) -> str:
    return " + ".join(FREE.get(element, element) for element in re.findall("[A-Z][a-z]?", compound))


def synthesis() -> Equations:
    compounds = [
        *each("[{m} {x}]", m="H Li Na K Rb Cs Mg Ca Sr Ba Al Ga In Sc Y La Zn Cd Bi", x="F Cl Br I"),
        *each("[{m} O]", m="H Li Mg Ca Sr Al Ga In Sc Y La Zn Cd Ni Cu Pb Hg Bi Cr Fe(III)"),
        *each("[{m} S]", m="H Li Na K Mg Ca Al Zn Cd Fe Ni Pb Hg Ag Bi"),
        *each("[{m} N]", m="Li Mg Ca Sr Ba Al"),
        *each("[{m} P]", m="Li Na Ca Mg Zn Al"),
        *each("[{m} H]", m="Li Na K Mg Ca Ba"),
        *each(
            "{c}",
            c="""FeF3 FeCl3 FeBr3 FeI2 Fe3O4 CuCl2 CuBr2 CuI Cu2O Cu2S NiCl2 CoCl2 CrCl3 SnCl4 SnBr4 SnI4 SnO2 TiCl4
            TiI4 TiO2 TiN SiF4 SiCl4 SiO2 Si3N4 GeCl4 BF3 BCl3 B2O3 SbCl3 SbCl5 WF6 WCl6 WO3 MoF6 MoCl5 V2O5 SF6 SO2 CO
            CO2 CS2 CF4 NH3 NO PCl3 PCl5 PBr3 PI3 PF5 P4O6 P4O10 XeF2 XeF4 XeF6 IF5 IF7 ClF3 BrF3 BrF5
            Na2O2 KO2 Al4C3""",
        ),
    ]
    yield from (f"{_elements(compound)} -> {compound}" for compound in compounds)
    yield from each("[{m} O] + H2O -> [{m} OH]", m="Li Na K Mg Ca Sr Ba La")
    yield from each("[{m} O] + {x}O2 -> [{m} {x}O3]", m="Li Na K Mg Ca Ba", x="C S")
    yield from each("NH3 + [H {x}] -> [NH4 {x}]", x="Cl Br I NO3 SO4")
    yield from each("{a} + O2 -> {a}2", a="CO NO")
    yield from ("SO2 + O2 -> SO3", "SO3 + H2O -> H2SO4", "N2O5 + H2O -> HNO3", "P4O10 + H2O -> H3PO4")
    yield from ("B2O3 + H2O -> H3BO3", "FeCl2 + Cl2 -> FeCl3", "FeO + O2 -> Fe2O3", "CO + H2 -> CH3OH")
    yield from ("C2H2 + H2 -> C2H6", "C2H4 + H2 -> C2H6", "C3H4 + H2 -> C3H8", "NO2 + O2 + H2O -> HNO3")


def decomposition() -> Equations:
    by_heat_light_or_current = "H2O HI NH3 N2O HgO Ag2O Au2O3 AgCl AgBr NaN3 KN3 NCl3 NaCl LiCl MgCl2 CaCl2 PbBr2 Al2O3"
    for compound in f"{by_heat_light_or_current} CuCl2 SiH4 AsH3 B2H6 TiI4 XeO3 Cl2O7".split():
        yield f"{compound} -> {_elements(compound)}"
    yield from each("[{m} CO3] -> [{m} O] + CO2", m="Li Mg Ca Sr Ba Zn Cd Mn Co Ni Pb La")
    yield from each("[{m} OH] -> [{m} O] + H2O", m="Li Mg Ca Sr Zn Cd Ni Cu Pb Al Cr Fe(III)")
    yield from each("[{m} {x}O3] -> [{m} {x}] + O2", m="Na K Ba", x="Cl Br")
    yield from each("[{m} ClO4] -> [{m} Cl] + O2", m="Li Na K")
    yield from each("[{m} NO3] -> [{m} NO2] + O2", m="Na K Rb Cs")
    yield from each("[{m} NO3] -> [{m} O] + NO2 + O2", m="Li Mg Ca Sr Ba Zn Cd Ni Cu Pb Al Fe(III)")
    yield from each("[{m} NO3] -> {m} + NO2 + O2", m="Ag Hg")
    yield from each("[{m} HCO3] -> [{m} CO3] + CO2 + H2O", m="Na K Rb Cs Ca Mg")
    yield from ("H2O2 -> H2O + O2", "N2O5 -> NO2 + O2", "NH4NO3 -> N2O + H2O", "NH4NO2 -> N2 + H2O")
    yield from ("KMnO4 -> K2MnO4 + MnO2 + O2", "Ag2CO3 -> Ag + CO2 + O2", "(NH4)2CO3 -> NH3 + CO2 + H2O")
    yield from ("HNO3 -> NO2 + H2O + O2", "FeSO4 -> Fe2O3 + SO2 + SO3", "KClO3 -> KClO4 + KCl", "N2H4 -> NH3 + N2")


def combustion() -> Equations:
    yield from each("{fuel} + O2 -> CO2 + H2O", fuel=FUELS)
    yield from each("{fuel} + O2 -> CO + H2O", fuel="CH4 C2H2 C2H4 C2H6 C3H6 C3H8 C4H8 C4H10 C6H6")
    amines = "HCN CH3NH2 C2H5NH2 C3H7NH2 CH3CN C3H3N C4H5N C5H5N C6H5NH2 CH3NO2 C2H5NO2 CO(NH2)2 CH6N2 C2H8N2 C3H7NO2"
    yield from each("{fuel} + O2 -> CO2 + H2O + N2", fuel=amines)
    yield from each("{fuel} + O2 -> CO2 + H2O + SO2", fuel="CH3SH C2H5SH C3H7SH C4H9SH C4H4S C4H8S C2H6S2 C2H6OS")
    yield from each("[{m} S] + O2 -> [{m} O] + SO2", m="H Zn Cd Pb Cu Ni Bi")
    yield from each("{fuel} + O2 -> N2 + H2O", fuel="NH3 N2H4")
    yield from ("CS2 + O2 -> CO2 + SO2", "FeS2 + O2 -> Fe2O3 + SO2", "MoS2 + O2 -> MoO3 + SO2", "NH3 + O2 -> NO + H2O")
    yield from ("SiH4 + O2 -> SiO2 + H2O", "B2H6 + O2 -> B2O3 + H2O", "PH3 + O2 -> P4O10 + H2O")


def displacement() -> Equations:
    for strong, weak in combinations(ACTIVITY, 2):
        for anion in ("Cl", "NO3", "SO4"):
            neighbours = ACTIVITY.index(weak) - ACTIVITY.index(strong) < 2
            # Water is reduced before aluminium or manganese ions are, and close neighbours barely react.
            if anion in SOLUBLE[strong] and anion in SOLUBLE[weak] and weak not in ("Al", "Mn") and not neighbours:
                yield f"{strong} + {salt(weak, anion)} -> {salt(strong, anion)} + {weak}"
    yield "Cu + AgNO3 -> Cu(NO3)2 + Ag"
    yield from each("{m} + [H {x}] -> [{m} {x}] + H2", m="Mg Al Mn Zn Fe Cd Ni Sc", x="Cl Br I SO4")
    yield from each("{m} + H2O -> [{m} OH] + H2", m="Li Na K Rb Cs Ca Sr Ba La")
    for strong, weak in combinations(("Cl", "Br", "I"), 2):
        yield from each(f"{strong}2 + [{{m}} {weak}] -> [{{m}} {strong}] + {weak}2", m="Li Na K Mg Ca Ba Zn Al")
    for agent, spent, oxides in (
        ("Al", "Al2O3", "Fe2O3 Fe3O4 Cr2O3 MnO2 Mn3O4 CuO Cu2O NiO Co3O4 V2O5 WO3 MoO3"),
        ("Mg", "MgO", "CuO Fe2O3 SiO2 B2O3 CO2"),
        ("H2", "H2O", "CuO Cu2O Fe2O3 Fe3O4 NiO PbO WO3 MoO3 GeO2"),
        ("CO", "CO2", "CuO Fe2O3 Fe3O4 NiO PbO SnO2"),
        ("C", "CO", "ZnO Fe2O3 SnO2 SiO2 PbO Bi2O3"),
    ):
        yield from (f"{oxide} + {agent} -> {re.split('[0-9O]', oxide)[0]} + {spent}" for oxide in oxides.split())
    yield from each("{m}Cl4 + {agent} -> {m} + [{agent} Cl]", m="Ti Zr Si", agent="Na Mg")


def neutralisation() -> Equations:
    for cation in (*STRONG_BASES, "Mg", "Al", "Zn", "Cu", "Ni", "Fe(III)"):
        anions = " ".join(SOLUBLE[cation])
        yield from each("[{m} {base}] + [H {x}] -> [{m} {x}] + H2O", m=cation, base="OH O", x=anions)
    yield from each("[{m} OH] + [H {x}] -> [{m} {x}] + H2O", m=" ".join(STRONG_BASES), x="F SO4 PO4 ClO4")
    yield from each("[{m} OH] + {x}O2 -> [{m} {x}O3] + H2O", m=" ".join(STRONG_BASES), x="C S")


def precipitation() -> Equations:
    for anion, cations in INSOLUBLE.items():
        for cation in cations.split():
            spectators = " ".join(other for other in SOLUBLE[cation] if other in ("Cl", "NO3", "SO4"))
            template = f"[{cation} {{x}}] + [{{m}} {anion}] -> [{cation} {anion}] + [{{m}} {{x}}]"
            yield from each(template, m="Na K", x=spectators)
    yield from each("AgNO3 + [{m} {x}] -> Ag{x} + [{m} NO3]", m="Mg Ca Ba Zn Al", x="Cl Br")
    yield from each("[Ba {x}] + [{m} SO4] -> BaSO4 + [{m} {x}]", m="Mg Zn Cu Al Fe(III)", x="Cl NO3")


def hydrolysis() -> Equations:
    yield from each("[{m} N] + H2O -> [{m} OH] + NH3", m="Li Mg Ca Sr Ba Al")
    yield from each("[{m} P] + H2O -> [{m} OH] + PH3", m="Na Mg Ca Al")
    yield from each("[{m} H] + H2O -> [{m} OH] + H2", m="Li Na K Ca")
    yield from each("P{x}3 + H2O -> H3PO3 + H{x}", x="Cl Br I")
    yield from each("{m}Cl4 + H2O -> {m}O2 + HCl", m="Si Ti Ge")
    yield from ("PCl5 + H2O -> H3PO4 + HCl", "BCl3 + H2O -> H3BO3 + HCl", "CaC2 + H2O -> Ca(OH)2 + C2H2")
    yield from ("Al4C3 + H2O -> Al(OH)3 + CH4", "Al2S3 + H2O -> Al(OH)3 + H2S")
    yield from each("[{m} {x}] + NH3 + H2O -> [{m} OH] + [NH4 {x}]", m="Mg Mn Al Cr Fe(III)", x="Cl Br NO3 SO4")
    anions = "Cl Br NO3 SO4"
    template = "[{m} {x}] + [{a} CO3] + H2O -> [{m} OH] + [{a} {x}] + CO2"
    yield from each(template, m="Al Cr Fe(III)", a="Na K", x=anions)
    yield from each("[{m} {x}] + [{a} S] + H2O -> [{m} OH] + [{a} {x}] + H2S", m="Al Cr", a="Na K", x=anions)
    yield from each("[{m} {x}] + [{a} HCO3] -> [{m} OH] + [{a} {x}] + CO2", m="Al Fe(III)", a="Na K", x="Cl NO3 SO4")


def gas_evolution() -> Equations:
    for cation in (*STRONG_BASES, "NH4", "Mg", "Zn", "Mn", "Fe", "Co", "Ni", "Cd", "Pb", "Ag"):
        yield from each("[{m} CO3] + [H {x}] -> [{m} {x}] + H2O + CO2", m=cation, x=" ".join(SOLUBLE[cation]))
    yield from each("[{m} CO3] + H3PO4 -> [{m} PO4] + H2O + CO2", m="Na K Ca")
    yield from each("[{m} HCO3] + [H {x}] -> [{m} {x}] + H2O + CO2", m="Na K NH4", x="Cl Br I NO3 SO4 CH3COO")
    yield from each("[{m} {base}] + [H {x}] -> [{m} {x}] + H2O + SO2", m="Na K", base="SO3 HSO3", x="Cl Br SO4")
    yield from each("[{m} S] + [H {x}] -> [{m} {x}] + H2S", m="Na K Mn Zn Fe Al", x="Cl Br SO4")
    template = "[NH4 {x}] + [{m} OH] -> [{m} {x}] + NH3 + H2O"
    yield from each(template, m=" ".join(STRONG_BASES), x="Cl Br I NO3 SO4")
    yield from each("[{m} S2O3] + [H {x}] -> [{m} {x}] + S + SO2 + H2O", m="Na K", x="Cl Br")


def redox() -> Equations:
    yield from each("{m} + HNO3 -> [{m} NO3] + {gas} + H2O", m="Cu Ag Pb Hg Bi Zn Ni", gas="NO NO2")
    yield from each("{m} + HNO3 -> [{m} NO3] + {reduced} + H2O", m="Mg Zn", reduced="N2O NH4NO3")
    yield from each("{m} + H2SO4 -> [{m} SO4] + SO2 + H2O", m="Cu Ag Hg Zn Bi")
    yield from each("[{m} S] + HNO3 -> [{m} NO3] + S + NO + H2O", m="Cu Pb Cd Zn Ni Co Ag Bi")
    yield from each("{x}2 + [{m} OH] -> [{m} {x}] + [{m} {x}O3] + H2O", m="Li Na K Ca Ba", x="Cl Br I")
    yield from each("{m}O2 + H{x} -> [{m} {x}] + {x}2 + H2O", m="Mn Pb", x="Cl Br I")
    yield from each("[{m} MnO4] + H{x} -> [{m} {x}] + [Mn {x}] + {x}2 + H2O", m="Na K", x="Cl Br I")
    template = "[{m} {oxidant}] + H{x} -> [{m} {x}] + [Cr {x}] + {x}2 + H2O"
    yield from each(template, m="Na K", oxidant="Cr2O7 CrO4", x="Cl Br I")
    template = "[{m} {x}O3] + [{m} {x}] + [H {acid}] -> {x}2 + [{m} {acid}] + H2O"
    yield from each(template, m="Na K", x="Br I", acid="Cl SO4")
    yield from each("[{m} I] + H2O2 + [H {x}] -> I2 + [{m} {x}] + H2O", m="Na K", x="Cl SO4 CH3COO")
    yield from each("[{m} MnO4] + [{m} SO3] + H2O -> MnO2 + [{m} SO4] + [{m} OH]", m="Na K")
    yield from each("[{m} MnO4] + [{m} NO2] + H2O -> MnO2 + [{m} NO3] + [{m} OH]", m="Na K")
    yield from each("[{m} NO2] + [H {x}] -> [{m} {x}] + [{m} NO3] + NO + H2O", m="Na K", x="Cl SO4")
    yield from each("[{m} {x}] + H2SO4 -> [{m} SO4] + {x}2 + SO2 + H2O", m="Na K", x="Br I")
    yield from each("[{m} I] + H2SO4 -> [{m} SO4] + I2 + H2S + H2O", m="Na K")
    yield from each("[Fe {x}] + {oxidant} + [H {x}] -> [Fe(III) {x}] + H2O", x="Cl SO4", oxidant="O2 H2O2")
    yield from each("[Cu {x}] + [{m} I] -> CuI + I2 + [{m} {x}]", m="Na K", x="Cl NO3 SO4")
    yield from each("[Fe(III) {x}] + [{m} I] -> [Fe {x}] + I2 + [{m} {x}]", m="Na K", x="Cl SO4")
    yield from each("{x}2 + SO2 + H2O -> H{x} + H2SO4", x="Cl Br I")
    yield from ("CuO + NH3 -> Cu + N2 + H2O", "C + HNO3 -> CO2 + NO2 + H2O", "S + HNO3 -> H2SO4 + NO2 + H2O")
    yield from ("I2 + HNO3 -> HIO3 + NO2 + H2O", "Ca3(PO4)2 + SiO2 + C -> CaSiO3 + P4 + CO", "H2S + SO2 -> S + H2O")


FAMILIES = (
    synthesis, decomposition, combustion, displacement, neutralisation, precipitation, hydrolysis, gas_evolution, redox,
)  # fmt: skip

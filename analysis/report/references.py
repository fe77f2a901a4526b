"""The works that a methods section may cite."""

from typing import NamedTuple

from analysis.stats.effects import told


class Reference(NamedTuple):
    citation: str
    reference: str
    italic: str
    """The part of the reference that is set in italics."""


SENSE = Reference(
    "Gupta et al., 2026",
    "Gupta, A., Mintz, T. H., & Thomason, J. (2026). Words that make SENSE: Sensorimotor norms in "
    "learned lexical token representations. arXiv:2602.00469.",
    "Words that make SENSE: Sensorimotor norms in learned lexical token representations",
)
LANCASTER = Reference(
    "Lynott et al., 2020",
    "Lynott, D., Connell, L., Brysbaert, M., Brand, J., & Carney, J. (2020). The Lancaster "
    "Sensorimotor Norms: Multidimensional measures of perceptual and action strength for 40,000 "
    "English words. Behavior Research Methods, 52, 1271–1291. https://doi.org/10.3758/s13428-019-01316-z",
    "Behavior Research Methods, 52",
)
WUGGY = Reference(
    "Keuleers & Brysbaert, 2010",
    "Keuleers, E., & Brysbaert, M. (2010). Wuggy: A multilingual pseudoword generator. Behavior "
    "Research Methods, 42(3), 627–633. https://doi.org/10.3758/BRM.42.3.627",
    "Behavior Research Methods, 42",
)
OLD20 = Reference(
    "Yarkoni et al., 2008",
    "Yarkoni, T., Balota, D., & Yap, M. (2008). Moving beyond Coltheart’s N: A new measure of "
    "orthographic similarity. Psychonomic Bulletin & Review, 15(5), 971–979. "
    "https://doi.org/10.3758/PBR.15.5.971",
    "Psychonomic Bulletin & Review, 15",
)
MULTILINGUAL_ENCODER = Reference(
    "Reimers & Gurevych, 2020",
    "Reimers, N., & Gurevych, I. (2020). Making monolingual sentence embeddings multilingual using "
    "knowledge distillation. In Proceedings of the 2020 Conference on Empirical Methods in Natural "
    "Language Processing (pp. 4512–4525). https://doi.org/10.18653/v1/2020.emnlp-main.365",
    "Proceedings of the 2020 Conference on Empirical Methods in Natural Language Processing",
)
HOLM = Reference(
    "Holm, 1979",
    "Holm, S. (1979). A simple sequentially rejective multiple test procedure. Scandinavian "
    "Journal of Statistics, 6, 65–70.",
    "Scandinavian Journal of Statistics, 6",
)
FREEDMAN_LANE = Reference(
    "Freedman & Lane, 1983",
    "Freedman, D., & Lane, D. (1983). A nonstochastic interpretation of reported significance "
    "levels. Journal of Business & Economic Statistics, 1(4), 292–298.",
    "Journal of Business & Economic Statistics, 1",
)
SATTERTHWAITE = Reference(
    told.SATTERTHWAITE,
    "Satterthwaite, F. E. (1946). An approximate distribution of estimates of variance components. "
    "Biometrics Bulletin, 2(6), 110–114.",
    "Biometrics Bulletin, 2",
)
GPBOOST = Reference(
    told.GPBOOST,
    "Sigrist, F. (2022). Gaussian process boosting. Journal of Machine Learning Research, "
    "23(232), 1–46.",
    "Journal of Machine Learning Research, 23",
)

WORKS = (
    *(FREEDMAN_LANE, SENSE, HOLM, WUGGY, LANCASTER, MULTILINGUAL_ENCODER),
    *(SATTERTHWAITE, GPBOOST, OLD20),
)


def cited_in(text: str) -> list[Reference]:
    """The reference list of a text, in alphabetical order."""
    return [work for work in WORKS if work.citation in text]

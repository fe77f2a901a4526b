"""The method of the paper, with no database: norms, models, nonce words and stimuli."""

from predictor.sense.lazy import lazy_names

_MODULES = {
    "MODALITIES": "modalities",
    "SenseError": "errors",
    "load_norms": "norms",
    "train": "models.training",
    "list_models": "models.store",
    "load_model": "models.model",
    "score": "models.scoring",
    "installed_lexicon": "words.lexicon",
    "read_lexicon": "words.lexicon_file",
    "TableFile": "files.roles",
    "generate": "nonces.generator",
    "Sources": "nonces.candidates",
    "find_candidates": "nonces.candidates",
    "build_pool": "pools.building",
    "load_pool": "pools.pool",
    "pool_in": "pools.providing",
    "Settings": "selection.settings",
    "design_stimuli": "selection.design",
    "balance_table": "selection.balance",
    "replace_word": "selection.veto",
    "read_items": "composing.items",
    "compose_design": "composing.design",
    "speak_words": "speech.recording",
    "Search": "phonesthemes.search",
    "propose_phonesthemes": "phonesthemes.proposal",
    "design_form_stimuli": "phonesthemes.stimuli",
}
__all__ = list(_MODULES)
__getattr__ = lazy_names(__name__, _MODULES)

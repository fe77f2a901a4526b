import shutil
from dataclasses import replace

from predictor.sense.pools.store import POOLS
from predictor.sense.progress import silent
from predictor.sense.selection.balance import balance_table
from predictor.sense.selection.settings import Settings
from predictor.sense.words.ngrams import ngrams
from predictor.stimuli import design_table, ngram_table
from sense_study.survey.studies.access import COMMAND_LINE
from sense_study.survey.studies.designing import design_study
from sense_study.survey.studies.vetoes import veto_words
from tests.predictor.sense.selection.pools import make_pool, measured


def test_a_draft_is_vetoed_from_a_later_build_of_its_pool_without_a_model(db, stored_pool):
    study = design_study("old", COMMAND_LINE, stored_pool, Settings(modalities=["haptic"]), silent)
    before = design_table(study.stimuli, details=True)
    shutil.rmtree(POOLS.folder("made-up"))
    record = stored_pool.provenance | {"created": "2030-01-01"}
    replace(measured(make_pool(seed=1)), provenance=record).save("made-up")

    veto_words(study, [before.word[0]], COMMAND_LINE)

    after = design_table(study.stimuli, details=True)
    assert after.word[0] != before.word[0] and after[1:].equals(before[1:])
    assert balance_table(after).met.all()
    assert set(ngram_table(study.stimuli).index) == {n for w in after.word for n in ngrams(w)}
    assert "created" not in study.stimuli.provenance["pool"]
    assert study.stimuli.provenance["veto_pool"]["created"] == "2030-01-01"

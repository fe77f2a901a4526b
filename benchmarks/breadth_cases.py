"""What `breadth` times. A case that starts with + makes something that its group's later ones need.

In braces are the sizes, and `dir`, which holds the files that `INPUTS` writes.
"""

INPUTS = """
import numpy as np, pandas as pd
from pathlib import Path
from harness.media import picture, sound, write_files
from predictor.sense import installed_lexicon, load_pool
here, rng = Path("{dir}"), np.random.default_rng(0)
words = list(load_pool().table.word.sample({words}, random_state=0))
real = list(installed_lexicon().words)
(here / "words.txt").write_text("\\n".join(words))
(here / "lexicon.txt").write_text("\\n".join(real[::3][: 5 * {words}]))
(here / "seeds.txt").write_text("\\n".join(real[::15][:{words}]))
items = pd.DataFrame(dict(item=words, size=rng.normal(size=len(words))))
items.to_csv(here / "items.csv", index=False)
norms = pd.DataFrame(rng.uniform(0, 5, ({words}, 2)).round(2), columns=["rough", "loud"])
norms.set_axis(real[::15][:{words}]).to_csv(here / "norms.csv", index_label="word")
people, rated = np.arange({people}).repeat(20), rng.choice(words, 20 * {people})
trials = pd.DataFrame(dict(participant=people, item=rated, response=rng.integers(1, 8, len(rated))))
trials.drop_duplicates(["participant", "item"]).to_csv(here / "trials.csv", index=False)
write_files(here / "media", dict((w + ".wav", sound(200 + n)) for n, w in enumerate(words)))
write_files(here / "media", dict((w + ".png", picture(n)) for n, w in enumerate(words)))
"""


def _exports(slug: str, *formats: str) -> list[str]:
    return [
        f"{'+' * (each in ('design', 'qualtrics', 'long'))}export {slug} --format {each} "
        f"{'--simulated ' * (each not in ('design', 'qsf', 'ngrams'))}--out {{dir}}/{slug}.{each}"
        for each in formats
    ]


def _task(task: str) -> list[str]:
    return [
        f"+compose {task} --items {{dir}}/items.csv --task {task} --ask haptic=Roughest? "
        "--people {people}",
        f"+plan {task} --hypothesis Bigger. --predictor size --effect 0.3",
        f"power --design {task} --participants {{people}}",
        f"preregister {task} --out {{dir}}/{task}.md",
        f"+simulate {task} --participants {{people}}",
        f"analyze {task} --simulated --out {{dir}}/{task}",
        *_exports(task, "design", "long", "qualtrics", "norms", "bundle"),
        # A QSF holds at most 2,000 questions.
        f"+compose {task}-few --pool shipped --count {{few}} --task {task} --ask haptic=Roughest?",
        *_exports(f"{task}-few", "qsf"),
        f"+import_study {task}-2 --trials {{dir}}/{task}.long",
        f"import_study {task}-3 --design {{dir}}/{task}.design "
        f"--responses {{dir}}/{task}.qualtrics",
        f"learn simulated-{task} --study {task} --simulated",
        f"pages {task}-2",
    ]


COMMANDS = {
    "words": [
        "--help",
        "score --file {dir}/words.txt",
        "generate --seeds {dir}/seeds.txt --out {dir}/candidates.csv",
        "why kwean",
        "pool mine --candidates {dir}/words.txt",
        "train paper --norms {dir}/norms.csv --scale 0 5 --name mine",
        "phonesthemes --norms {dir}/norms.csv --scale 0 5",
    ],
    "paper": [
        "+design paper --questions {questions}",
        "design_forms forms hand_arm:-ing --questions {questions}",
        "veto paper {target}",
        "power --effect 0.37 --participants {people} --questions {questions}",
        "preregister paper --out {dir}/paper.md",
        "+simulate paper --participants {people}",
        "analyze paper --simulated --out {dir}/paper",
        "compare paper --simulated --model nonces",
        *_exports("paper", "design", "qualtrics", "long", "norms", "bundle", "qsf", "ngrams"),
        "+import_study paper-2 --design {dir}/paper.design --responses {dir}/paper.qualtrics",
        "study list",
        "study copy paper paper-3",
        "pages paper-2",
        "pages",
        "+backup --out {dir}/backup.zip",
        "restore {dir}/backup.zip",
    ],
    **{task: _task(task) for task in ("choose", "best-worst", "scale")},
    "trials": ["import_study rated --trials {dir}/trials.csv"],
    "sounds": [
        "+compose shown --items {dir}/words.txt --task scale --ask size=Big?",
        "+media shown {dir}/media",
        "pages shown",
        "+compose spoken --pool shipped --count {few} --task scale --ask haptic=Rough?",
        "speak spoken",
    ],
    "languages": [
        "score --file {dir}/seeds.txt --model multilingual",
        "why kwean --language nl",
        "generate --language de --per-seed {per_seed} --out {dir}/german.csv",
        "design italian --language it --modalities auditory --questions {questions}",
    ],
}

CALLS = {
    "words": [
        "list_models()",
        "+model = load_model()",
        "score(words)",
        "+lexicon = installed_lexicon()",
        "read_lexicon('{dir}/lexicon.txt')",
        "generate(lexicon, Path('{dir}/seeds.txt').read_text().split())",
        "+found = find_candidates(Sources(candidates=Path('{dir}/words.txt')))",
        "build_pool(found, model)",
        "+norms = load_norms('{dir}/norms.csv', scale=(0, 5))",
        "train('paper', norms)",
        "propose_phonesthemes(norms)",
    ],
    "paper": [
        "+pool = load_pool()",
        "+design = design_stimuli(pool, Settings(questions={questions}))",
        "balance_table(design)",
        "replace_word(design, design.word[0], pool, Settings(questions={questions}))",
        "+responses = simulate_responses(design, {people})",
        "+results = analyze_responses(responses)",
        "+rates = selection_rates(responses)",
        "correlations(rates)",
        "target_rates(rates, responses)",
        "split_half(responses)",
        "word_figure(rates, 'auditory')",
        "effect_figure(results.effects)",
        "+compared = compare_models(responses, ['nonces'])",
        "comparison_figure(compared)",
        "+effect = effect_from(responses)",
        "+table = power_table(effect, Plan(participants=[{people}], questions=[{questions}]))",
        "power_figure(table)",
        "+forms = design_form_stimuli(['hand_arm:-ing'], Settings(questions={questions}))[0]",
        "form_effects(selection_rates(simulate_responses(forms, {people})))",
    ],
    **{
        task: [
            "+items = read_items('{dir}/items.csv')",
            f"+design = compose_design(items, '{task}', dict(haptic='Roughest?'))",
            "+responses = simulate_responses(design, {people}, 20, predictor='size')",
            "+scores = item_scores(responses)",
            "score_figure(scores, 'haptic')",
            "analyze_responses(responses, predictors=['size'])",
            "power_table(Effect(0.3), Plan.of(design, participants=[{people}], "
            "per_participant=20, predictors=['size']))",
            f"learn('simulated-{task}-2', responses)",
        ]
        for task in ("choose", "best-worst", "scale")
    },
    "trials": ["read_trials('{dir}/trials.csv')"],
    "sounds": ["speak_words(words[:{few}])"],
    "languages": ["pool_in('it')"],
}

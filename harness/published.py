"""Other people's studies, as responses."""

import numpy as np
import pandas as pd

from analysis.stats.responses import Responses


def paper(real_data):
    folder = real_data / "paper_study"
    design = pd.read_csv(folder / "design.csv", keep_default_na=False)
    wide = pd.read_csv(folder / "responses.csv", skiprows=[1], index_col="ResponseId")
    answers = wide[wide["Finished"]].filter(like="Q").stack().dropna()
    long = answers.rename_axis(["response_id", "question"]).reset_index(name="said").merge(design)
    chosen = [word in said.split(",") for word, said in zip(long.word, long.said, strict=True)]
    return Responses.from_long(design, long.assign(chosen=np.array(chosen, int)))


def brand(real_data, categories):
    rows = pd.read_csv(real_data / "other_studies/brand_ratings.csv")
    rows = rows[rows["Category"].isin(categories)].assign(question=lambda rows: rows.Sound)
    design = rows[["question", "Category"]].drop_duplicates()
    design = design.assign(word=design.question, modality="shape", task="scale")
    trials = rows.assign(participant=rows.Subject, picks=rows.Response_score_2 + 3)
    return Responses.from_trials(design.assign(scale_low=-3, scale_high=3), trials)


def hollis(real_data):
    folder = real_data / "other_studies"
    rows = pd.read_csv(folder / "hollis_best_worst.csv", keep_default_na=False)
    words = rows[["best", "worst", "option1", "option2"]].to_numpy().ravel()
    design = pd.DataFrame({"question": rows.index.repeat(4), "word": words, "modality": "age"})
    design = design.merge(pd.read_csv(folder / "kuperman_aoa_cut.csv"), how="left")
    trials = rows.assign(question=rows.index, picks=1)
    return Responses.from_trials(design.assign(task="best-worst"), trials)

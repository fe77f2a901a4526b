"""The encoders that the recipes use, each pinned to a revision."""

BERT = "google-bert/bert-base-uncased"
MPNET = "sentence-transformers/all-mpnet-base-v2"
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

PINNED = {
    BERT: "86b5e0934494bd15c9632b12f734a8a67f723594",
    MPNET: "e8c3b32edf5434bc2275fc9bab85f82640a19130",
    MINILM: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    MULTILINGUAL: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}

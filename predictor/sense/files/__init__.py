"""The data folder, downloads, tables, and the store of models and pools."""

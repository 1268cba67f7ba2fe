"""A small set of text messages in two languages, and plain ways to turn text into counts."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from utils.datasets import DATA


def load_messages() -> pd.DataFrame:
    """120 model-written, model-labelled messages: zh, en and spam (0 or 1)."""
    return pd.read_csv(DATA / "messages.csv", encoding="utf-8")


def words(text: str) -> list[str]:
    return re.findall(r"[a-z]+", text.lower())


def characters(text: str) -> list[str]:
    return [character for character in text if character.isalnum()]


def character_pairs(text: str) -> list[str]:
    """Neighbouring characters, never across punctuation or a space."""
    return [a + b for a, b in zip(text, text[1:]) if (a + b).isalnum()]


def count_tokens(documents: Sequence[Iterable[str]], vocabulary: Sequence[str]) -> np.ndarray:
    """A row for each document and a column for each known token. Others are ignored."""
    column = {token: j for j, token in enumerate(vocabulary)}
    counts = np.zeros((len(documents), len(vocabulary)), dtype=int)
    for i, tokens in enumerate(documents):
        for token in tokens:
            if token in column:
                counts[i, column[token]] += 1
    return counts

"""Text as embeddings from a sentence-transformers model, in place of TF-IDF."""

from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from typing import Any

import numpy as np

from srnc_exp import runtime
from srnc_exp.errors import UsageError, require
from srnc_exp.features.raw import RawFeatures
from srnc_exp.nn.scaling import unit_rows
from srnc_exp.store.fitted import Fitted
from srnc_exp.task import Task

_BLOCK_TEXTS = 1024


class SentenceEncoder(Fitted):
    """Keeps what it has embedded, so that a saved model embeds only the new rows."""

    def __init__(self, model: str) -> None:
        self.model = model

    def fit(self, texts: np.ndarray) -> None:
        self.texts_ = list(dict.fromkeys(texts))
        self.vectors_ = self._encode(self.texts_)
        # Embeddings share a large common part, which says nothing of a text's class.
        self.mean_ = self.vectors_.mean(axis=0)

    def transform(self, texts: np.ndarray) -> np.ndarray:
        seen = set(self.texts_)
        if new := [text for text in dict.fromkeys(texts) if text not in seen]:
            self.texts_ = self.texts_ + new
            self.vectors_ = np.vstack([self.vectors_, self._encode(new)])
        positions = {text: position for position, text in enumerate(self.texts_)}
        return unit_rows(self.vectors_[[positions[text] for text in texts]] - self.mean_)

    def _encode(self, texts: list[str]) -> np.ndarray:
        blocks = []
        for start in range(0, len(texts), _BLOCK_TEXTS):
            block = texts[start : start + _BLOCK_TEXTS]
            blocks.append(self._network.encode(block, show_progress_bar=False))
            runtime.progress("embedding", start + len(block), len(texts))
        return unit_rows(np.vstack(blocks).astype(np.float32))

    @cached_property
    def _network(self) -> Any:
        require(
            find_spec("sentence_transformers"),
            "features=sentences needs an extra package: pip install 'sentence-transformers>=3'",
        )
        from sentence_transformers import SentenceTransformer

        runtime.say(f"Loading {self.model}")
        try:
            return SentenceTransformer(self.model, device=runtime.current().device)
        except (OSError, ValueError) as error:
            cause = str(error).splitlines()[0]
            raise UsageError(f"Cannot load features.model={self.model}: {cause}") from None


@dataclass(eq=False)
class SentenceFeatures(RawFeatures):
    model: str | None = None

    def check(self, task: Task) -> None:
        require(
            self.model,
            "features=sentences needs a model's name or folder, such as "
            "features.model=sentence-transformers/all-MiniLM-L6-v2.",
        )
        require(
            task.source.text is not None,
            "features=sentences needs text. Name a column with dataset.text, or use features=raw.",
        )

    def build(self) -> None:
        self.text_ = SentenceEncoder(str(self.model))  # type: ignore[assignment]

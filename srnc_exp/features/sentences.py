"""Text as embeddings from a sentence-transformers model, in place of TF-IDF."""

from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from typing import Any, Self

import numpy as np

from srnc_exp import runtime
from srnc_exp.errors import UsageError, require
from srnc_exp.features.raw import RawFeatures
from srnc_exp.nn.scaling import unit_rows
from srnc_exp.store.cache import cached
from srnc_exp.store.fitted import Fitted
from srnc_exp.task import Task

_BLOCK_TEXTS = 1024


class SentenceEncoder(Fitted):
    """Keeps what it has embedded, so that a saved model embeds only the new rows."""

    remembers_ = True
    skips_empty_ = False  # models that were saved without it embed an empty text like any other

    def __init__(self, model: str) -> None:
        self.model = model

    def fit(self, texts: np.ndarray) -> None:
        self.skips_empty_ = True
        self.texts_ = list(dict.fromkeys(filter(None, texts)))
        require(self.texts_, "Every text is empty, so there is nothing to learn.")
        # A few vectors tell the weights apart, where a name or a folder has come to hold others.
        inputs = [self.model, self.texts_, self._encode(self.texts_[:4])]
        self.vectors_ = cached("sentences", inputs, lambda: self._encode(self.texts_))
        # Embeddings share a large common part, which says nothing of a text's class.
        self.mean_ = self.vectors_.mean(axis=0)

    def transform(self, texts: np.ndarray) -> np.ndarray:
        known, vectors = self.texts_, self.vectors_
        seen = set(known)
        if new := [text for text in dict.fromkeys(texts) if text not in seen]:
            known, vectors = known + new, np.vstack([vectors, self._encode(new)])
        if self.remembers_:
            self.texts_, self.vectors_ = known, vectors
        positions = {text: position for position, text in enumerate(known)}
        centred = vectors[[positions[text] for text in texts]] - self.mean_
        centred[[self.skips_empty_ and not text for text in texts]] = 0
        return unit_rows(centred)

    def without_texts(self) -> Self:
        bare = copy(self)
        bare.texts_, bare.vectors_, bare.remembers_ = [], self.vectors_[:0].copy(), False
        return bare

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
        device = runtime.current().device
        with suppress(OSError, ValueError):  # offline, asking the hub first would mean a long wait
            return SentenceTransformer(self.model, device=device, local_files_only=True)
        try:
            return SentenceTransformer(self.model, device=device)
        except (OSError, ValueError) as error:
            cause = str(error).splitlines()[0]
            raise UsageError(f"Cannot load features.model={self.model}: {cause}") from None


@dataclass(eq=False)
class SentenceFeatures(RawFeatures):
    model: str | None = None

    def check(self, task: Task) -> None:
        self._encoder()
        require(
            task.source.text is not None and task.source.text_is_input,
            "features=sentences needs text. Name a column with dataset.text, or use features=raw.",
        )

    def build(self) -> None:
        self.text_: Any = self._encoder()

    def fetch(self) -> None:
        """Download the model, for machines that are offline later."""
        _ = self._encoder()._network

    def for_export(self) -> Self:
        bare = copy(self)
        bare.text_ = self.text_.without_texts()
        return bare

    def _encoder(self) -> SentenceEncoder:
        require(
            self.model,
            "features=sentences needs a model's name or folder, such as "
            "features.model=sentence-transformers/all-MiniLM-L6-v2.",
        )
        return SentenceEncoder(str(self.model))

"""Text as embeddings from a sentence-transformers model, in place of TF-IDF."""

from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from srnc_exp import runtime
from srnc_exp.errors import require
from srnc_exp.features.pretrained import Pretrained
from srnc_exp.features.raw import RawFeatures
from srnc_exp.numerics.scaling import unit_rows
from srnc_exp.store.cache import cached
from srnc_exp.store.fitted import Fitted
from srnc_exp.task import Task

# Their vectors are saved with a model, and tell later whether its encoder is still the same.
_PROBES = [
    "The parcel arrived two days late.",
    "Wir treffen uns um 14:30 Uhr am Bahnhof.",
    " ".join(f"Item {number} is in stock." for number in range(150)),
]
_SAME_VECTOR = 0.02  # the distance that another device's or precision's rounding stays under


class SentenceEncoder(Fitted):
    """Keeps what it has embedded, so that a saved model embeds only the new rows."""

    def __init__(self, model: str, revision: str | None = None, prompt: str | None = None) -> None:
        self.model, self.revision, self.prompt = model, revision, prompt

    def fit(self, texts: np.ndarray) -> None:
        self.remembers_ = self.skips_empty_ = self.reads_whole_ = True
        self.texts_ = list(dict.fromkeys(filter(None, texts)))
        require(self.texts_, "Every text is empty, so there is nothing to learn.")
        network = self._network = Pretrained(self.model, self.revision)
        self.revision_ = network.revision
        self.prompt_ = network.own_prompt() if self.prompt is None else self.prompt
        self.probe_texts_, self.probe_vectors_ = _PROBES, self._encode(_PROBES)
        weights = network.weights_hash()
        runtime.note("pretrained_weights", weights)
        inputs = [weights, self.prompt_, self.texts_, self.probe_vectors_]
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
        if self.probe_texts_ != _PROBES:  # then they are rows of the user's
            bare.probe_texts_, bare.probe_vectors_ = _PROBES, self._encode(_PROBES)
            bare.revision_ = self._network.revision
        return bare

    def _encode(self, texts: list[str]) -> np.ndarray:
        return self._network.embed(texts, self.prompt_, self.reads_whole_)

    @cached_property
    def _network(self) -> Pretrained:
        """The encoder of a model that was loaded, once it has proved to be the same."""
        network, then = Pretrained(self.model, self.revision_), self.probe_vectors_
        if self.probe_texts_:
            now = network.embed(self.probe_texts_, self.prompt_, self.reads_whole_)
            require(
                now.shape == then.shape and np.linalg.norm(now - then, axis=1).max() < _SAME_VECTOR,
                f"{self.model} now gives other vectors than when this model was trained, and the "
                "two cannot be mixed. Put the encoder back as it was, or train again.",
            )
        return network


@dataclass(eq=False)
class SentenceFeatures(RawFeatures):
    model: str | None = None
    revision: str | None = None
    prompt: str | None = None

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
        encoder = self._encoder()
        Pretrained(encoder.model, encoder.revision)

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
        revision = None if self.revision is None else str(self.revision)
        return SentenceEncoder(str(self.model), revision, self.prompt)

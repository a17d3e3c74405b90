"""A sentence-transformers model: loading a whole copy of it, and embedding texts of any length."""

import math
import os
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from srnc_exp import runtime
from srnc_exp.errors import UsageError, require
from srnc_exp.numerics.scaling import unit_rows
from srnc_exp.store.storage import digest, write_text

_BLOCK_TEXTS = 1024
_SPARE_TOKENS = 8  # for a piece's special tokens, and for a word that was cut in two
# Where one of these is not in the cache, the libraries use defaults in its place, and say nothing.
_SETTING_FILES = (
    *("config.json", "modules.json", "sentence_bert_config.json"),
    *("config_sentence_transformers.json", "tokenizer_config.json", "tokenizer.json"),
)
_PROMPT_NAMES = ("classification", "clustering", "document", "passage")  # the most fitting first


class Pretrained:
    """`revision` becomes the commit that was loaded from the hub. A folder has none."""

    def __init__(self, name: str, revision: str | None = None) -> None:
        require(
            find_spec("sentence_transformers"),
            "features=sentences needs an extra package: pip install 'sentence-transformers>=3'",
        )
        runtime.say(f"Loading {name}")
        self.name, self.revision = name, revision
        self._network = self._loaded()
        if not Path(name).is_dir() and self._fetch_what_is_missing():
            self._network = self._loaded()

    def own_prompt(self) -> str:
        """The model's default prompt or, if it names none, the one that it has for such texts."""
        prompts = {name.lower(): text for name, text in self._network.prompts.items()}
        names = ((self._network.default_prompt_name or "").lower(), *_PROMPT_NAMES)
        return next(filter(None, map(prompts.get, names)), "")

    def weights_hash(self) -> str:
        weights = self._network.state_dict().values()
        return digest([digest(weight.float().cpu().numpy()) for weight in weights])[:16]

    def embed(self, texts: list[str], prompt: str | None, whole: bool = True) -> np.ndarray:
        """Unit vectors. The library cuts a long text short, so it gets the mean of its pieces."""
        blocks = []
        for start in range(0, len(texts), _BLOCK_TEXTS):
            block = texts[start : start + _BLOCK_TEXTS]
            pieces = [self._pieces(text, prompt or "") if whole else [text] for text in block]
            flat = [piece for own in pieces for piece in own]
            vectors = self._network.encode(flat, prompt=prompt, show_progress_bar=False)
            lengths = np.array([len(piece) + 1 for piece in flat], np.float32)
            firsts = np.cumsum([0, *map(len, pieces[:-1])])
            blocks.append(np.add.reduceat(unit_rows(vectors) * lengths[:, None], firsts))
            runtime.progress("embedding", start + len(block), len(texts))
        return unit_rows(np.vstack(blocks))

    def _pieces(self, text: str, prompt: str) -> list[str]:
        longest = (self._network.max_seq_length or math.inf) - _SPARE_TOKENS
        if len((prompt + text).encode()) <= longest:  # a token is at least a byte
            return [text]
        tokenizer = self._network.tokenizer
        tokens, prefix = (
            tokenizer.encode(part, add_special_tokens=False, verbose=False)
            for part in (text, prompt)
        )
        count = math.ceil(len(tokens) / max(longest - len(prefix), 1))
        if count <= 1:
            return [text]
        return [tokenizer.decode(piece.tolist()) for piece in np.array_split(tokens, count)]

    def _loaded(self) -> Any:
        from sentence_transformers import SentenceTransformer

        options = {"device": runtime.current().device, "revision": self.revision}
        with suppress(Exception):  # offline, asking the hub first would mean a long wait
            return SentenceTransformer(self.name, local_files_only=True, **options)
        try:
            return SentenceTransformer(self.name, **options)
        except Exception as error:  # each library has errors of its own for a damaged file
            named = f"{self.name} at revision {self.revision}" if self.revision else self.name
            cause = str(error).partition("\n")[0]
            raise UsageError(f"Cannot load features.model={named}: {cause}") from None

    def _fetch_what_is_missing(self) -> bool:
        """Complete a download that was cut off, and pin its revision. Says if a file was added."""
        from huggingface_hub import errors, hf_hub_download, try_to_load_from_cache

        # The library puts its own organisation before a short name.
        repo = self.name if "/" in self.name else self._network.tokenizer.name_or_path
        hub_cache, added = os.getenv("SENTENCE_TRANSFORMERS_HOME"), False
        found = {
            f: try_to_load_from_cache(repo, f, hub_cache, self.revision) for f in _SETTING_FILES
        }
        snapshot = next(Path(path).parent for path in found.values() if isinstance(path, str))
        self.revision = snapshot.name
        for file in (file for file, path in found.items() if path is None):
            try:
                hf_hub_download(repo, file, revision=self.revision, cache_dir=hub_cache)
                added = True
            except errors.EntryNotFoundError as error:
                answer = getattr(error, "response", None)
                answer = getattr(error.__cause__, "response", None) if answer is None else answer
                require(
                    getattr(answer, "status_code", None) == 404,
                    f"{repo} is only partly downloaded: {file} is not there, and the hub cannot be "
                    f"reached. Where it can, run srnc-exp fetch features=sentences "
                    f"features.model={self.name}",
                )
                # The model has no such file. The hub's library notes that, but not from a mirror.
                with suppress(OSError):
                    write_text(snapshot.parents[1] / ".no_exist" / snapshot.name / file, "")
        return added

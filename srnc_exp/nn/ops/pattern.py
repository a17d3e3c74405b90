"""The entries of a sparse matrix, laid out for fast products on a CPU or on a GPU."""

from __future__ import annotations

from functools import cached_property

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

CACHED_ROWS = 1024  # of 128 floats: half a megabyte
_ENTRIES_WORTH_A_PIECE = 32
_GPU_RUN = 128  # entries that one thread of a GPU adds up


class Pattern:
    """Where a CSR matrix has entries."""

    def __init__(self, columns: Tensor, offsets: Tensor, width: int, pieces: int = 1) -> None:
        """The rows may stack several `pieces`, whose sum is the matrix."""
        self.columns, self.offsets, self.pieces = columns, offsets.to(columns.dtype), pieces
        self.shape = ((len(offsets) - 1) // pieces, width)
        self._runs = None if columns.is_cpu else _short_runs(self.offsets, len(columns))

    @classmethod
    def of(cls, csr: sp.csr_array, device: str | torch.device, pieces: int = 1) -> Pattern:
        columns, offsets = (torch.tensor(part, device=device) for part in (csr.indices, csr.indptr))
        return cls(columns, offsets, csr.shape[1], pieces)

    def product(self, values: Tensor, dense: Tensor) -> Tensor:
        # A summing embedding bag is a CSR product, and much the fastest that torch has on the CPU.
        sums = embedding_bag(
            self.columns,
            dense.detach().contiguous(),
            self._runs[0] if self._runs else self.offsets,
            mode="sum",
            per_sample_weights=values,
            include_last_offset=True,
        )
        if self._runs:
            sums = torch.segment_reduce(sums, "sum", offsets=self._runs[1], unsafe=True)
        return sums if self.pieces == 1 else sums.view(self.pieces, self.shape[0], -1).sum(dim=0)

    @cached_property
    def transposed(self) -> tuple[Pattern, Tensor]:
        """The transpose's pattern, and where each of its entries stands in this one."""
        return (
            self._transposed_in_pieces() if self.columns.is_cpu else self._transposed_by_sorting()
        )

    def _transposed_by_sorting(self) -> tuple[Pattern, Tensor]:
        (height, width), (columns, order) = self.shape, self.columns.sort(stable=True)
        rows = torch.searchsorted(self.offsets, order.to(self.offsets), right=True) - 1
        offsets = torch.searchsorted(columns, torch.arange(width + 1, device=columns.device))
        return Pattern(rows.to(columns), offsets, height), order

    def _transposed_in_pieces(self) -> tuple[Pattern, Tensor]:
        columns, offsets = self.columns.numpy(), self.offsets.numpy()
        (height, width), stacked_rows = self.shape, len(offsets) - 1
        rows = np.repeat(np.arange(stacked_rows, dtype=columns.dtype) % height, np.diff(offsets))
        # Each long row of a transpose would sweep the whole dense operand through the CPU's
        # cache. Cut into pieces by column, the rows of one piece all read the same small part.
        pieces = -(-height // CACHED_ROWS)
        if len(columns) > _ENTRIES_WORTH_A_PIECE * pieces * width:
            columns = columns + rows // CACHED_ROWS * width
        else:
            pieces = 1
        positions = np.arange(len(columns), dtype=columns.dtype)
        # By way of CSC, which keeps repeated entries apart.
        stacked = sp.csr_array(
            (positions, columns, offsets), (stacked_rows, pieces * width)
        ).tocsc()
        parts = stacked.data, stacked.indices % height, stacked.indptr
        flipped = sp.csr_array(parts, (pieces * width, height))
        return Pattern.of(flipped, "cpu", pieces), torch.tensor(flipped.data)


def _short_runs(offsets: Tensor, entries: int) -> tuple[Tensor, Tensor] | None:
    """Where each run of entries starts, and each row's first run; None if no row is long.

    A GPU gives each row to one thread, so all would wait for a common word or a hub.
    """
    if not entries or offsets.diff().max() <= 8 * _GPU_RUN:
        return None
    cuts = torch.arange(0, entries, _GPU_RUN, dtype=offsets.dtype, device=offsets.device)
    starts = torch.cat([offsets, cuts]).sort().values
    return starts, torch.searchsorted(starts, offsets)

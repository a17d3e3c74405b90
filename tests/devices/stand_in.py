"""A second device that computes on the CPU, and refuses what CUDA refuses.

Its tensors cannot meet the CPU's in one operation, or become NumPy arrays. It says nothing about
CUDA's own kernels or rounding. PyTorch keeps a registered device for good, so use it in a process
of its own.
"""

import numpy as np
import torch
from torch.overrides import TorchFunctionMode
from torch.utils._mode_utils import no_dispatch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map_only
from torch.utils.backend_registration import _setup_privateuseone_for_python_backend

_setup_privateuseone_for_python_backend("standin")
DEVICE = torch.device("standin:0")
aten = torch.ops.aten
_INDEXING = (aten.index, aten.index_put, aten.index_put_, aten._index_put_impl_)


class OnDevice(torch.Tensor):
    __torch_function__ = torch._C._disabled_torch_function_impl

    def __new__(cls, held):
        tensor = cls._make_wrapper_subclass(
            cls, held.shape, held.stride(), held.storage_offset(), dtype=held.dtype, device=DEVICE
        )
        tensor.held = held
        return tensor

    @classmethod
    def __torch_dispatch__(cls, operation, types, args=(), kwargs=None):
        return _compute(operation, args, kwargs or {})

    def tolist(self):
        return self.held.tolist()

    def numpy(self, force=False):
        if not force:
            raise TypeError("A tensor on the device cannot become a NumPy array. Use .cpu() first.")
        return self.held.detach().numpy().copy()

    def __repr__(self):
        return f"OnDevice({self.held})"


def _compute(operation, args, kwargs):
    tensors = [leaf for leaf in tree_leaves((args, kwargs)) if isinstance(leaf, torch.Tensor)]
    wrappers = {id(t.held): t for t in tensors if isinstance(t, OnDevice)}
    target = kwargs.get("device")
    to_device = bool(wrappers) if target is None else target.type == DEVICE.type
    if not wrappers and not to_device:
        return operation(*args, **kwargs)
    _require_one_device(operation, args, kwargs, tensors, target)
    if torch.Tag.inplace_view in operation.tags:  # such as squeeze_: the wrapper's shape follows
        with no_dispatch():
            operation(*args, **kwargs)
    args, kwargs = tree_map_only(OnDevice, lambda tensor: tensor.held, (args, kwargs))
    result = operation(*args, **(kwargs | ({"device": torch.device("cpu")} if target else {})))
    if not to_device or (operation.overloadpacket is aten.copy_ and id(result) not in wrappers):
        return result
    is_mutable = operation._schema.is_mutable

    def wrap(held):
        return wrappers[id(held)] if is_mutable and id(held) in wrappers else OnDevice(held)

    return tree_map_only(torch.Tensor, wrap, result)


def _require_one_device(operation, args, kwargs, tensors, target):
    if kwargs.get("generator") is not None:
        raise RuntimeError(f"{operation} draws on the device with a generator of the CPU.")
    if target is not None or operation.overloadpacket is aten.copy_:
        return
    if operation.overloadpacket in _INDEXING and isinstance(args[0], OnDevice):
        tensors = [value for value in args[2:] if isinstance(value, torch.Tensor)]
    strays = [tensor for tensor in tensors if not isinstance(tensor, OnDevice)]
    is_written = operation._schema.is_mutable and any(tensor is args[0] for tensor in strays)
    if is_written or any(tensor.dim() for tensor in strays):  # CUDA takes a CPU scalar
        raise RuntimeError(f"{operation} got tensors on both the CPU and the device.")


class Operations(TorchDispatchMode):
    """Sees the operations that make a tensor on the device out of nothing."""

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        return _compute(operation, args, kwargs or {})


class Constructors(TorchFunctionMode):
    """Sees what copies Python's and NumPy's data to a device, which no dispatch mode does."""

    def __torch_function__(self, function, types, args=(), kwargs=None):
        kwargs = kwargs or {}
        if function in (torch.tensor, torch.as_tensor) and kwargs.get("device") is not None:
            if not isinstance(args[0], torch.Tensor):
                return function(*args, **kwargs | {"device": "cpu"}).to(kwargs["device"])
        elif function is torch.Tensor.new_tensor:
            return torch.tensor(args[1], dtype=kwargs.get("dtype", args[0].dtype)).to(
                args[0].device
            )
        elif function in (torch.Tensor.__getitem__, torch.Tensor.__setitem__):
            args = (args[0], *map(_as_cpu_tensors, args[1:2]), *args[2:])
            if len(args) == 3 and isinstance(args[2], int | float):
                args = (*args[:2], torch.tensor(args[2], dtype=args[0].dtype))
        return function(*args, **kwargs)


def _move_keeping_parameters(module, *args, move=torch.nn.Module.to, **kwargs):
    """As on CUDA, a module's parameters stay the same objects."""
    torch.__future__.set_swap_module_params_on_conversion(True)
    try:
        return move(module, *args, **kwargs)
    finally:
        torch.__future__.set_swap_module_params_on_conversion(False)


torch.nn.Module.to = _move_keeping_parameters


def _as_cpu_tensors(index):
    if isinstance(index, tuple):
        return tuple(map(_as_cpu_tensors, index))
    return torch.as_tensor(index) if isinstance(index, list | np.ndarray) else index

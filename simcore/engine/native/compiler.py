"""Compile a call tree as one unit.

numba would optimise and emit every helper on its own, and again inside each caller. Here helpers are only
translated, and LLVM sees them once, together. That leans on numba's internals, so we bound its version.
"""

from collections.abc import Sequence
from types import CellType, FunctionType, ModuleType
from typing import Any

from numba import types
from numba.core import compiler, registry
from numba.core.compiler_machinery import register_pass
from numba.core.errors import TypingError
from numba.core.lowering import Lower
from numba.core.typed_passes import NativeLowering, NoPythonSupportedFeatureValidation

from simcore.engine import primitives
from simcore.engine.call_tree import Namespace, Node
from simcore.engine.native import intrinsics
from simcore.engine.native.linking import Part, Quiet, Whole
from simcore.engine.native.returns import refuse_fractions
from simcore.engine.native.types import RecordType
from simcore.engine.records import Record


class _Lower(Lower):
    def pre_lower(self) -> None:
        super().pre_lower()
        if not self.flags.forceinline:
            self.function.attributes.add("noinline")
        # Told that all of a record's fields are there to be read, LLVM may read them before a branch.
        packer = self.context.get_arg_packer(self.fndesc.argtypes)
        passed = packer._unflattener.unflatten(self.call_conv.get_arguments(self.function))
        for kind, argument in zip(self.fndesc.argtypes, passed, strict=True):
            if isinstance(kind, RecordType):
                argument.attributes.dereferenceable = kind.shape.dtype.itemsize
                argument.attributes.align = kind.shape.dtype.alignment


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(NativeLowering):
    _name = "simcore_lowering"
    lowering_class = _Lower


class _Pipeline(compiler.CompilerBase):
    def define_pipelines(self) -> list[Any]:
        passes = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        # This check takes every attribute named `view` for NumPy's method, and refuses ours.
        kept = [each for each in passes.passes if each[0] is not NoPythonSupportedFeatureValidation]
        passes.passes = [(_Lowering if kind is NativeLowering else kind, name) for kind, name in kept]
        passes.finalize()
        return [passes]


class _Helper(registry.CPUDispatcher):
    checked: bool
    inlined: bool
    open: bool = False

    def get_call_template(self, args: Any, kws: Any) -> Any:
        # One version for all constants, not one for each.
        plain = {name: types.unliteral(given) for name, given in kws.items()}
        return super().get_call_template([types.unliteral(given) for given in args], plain)

    def compile(self, sig: Any) -> None:
        if sig in self.overloads:
            return
        if self.open:
            raise TypingError(f"{self.py_func.__name__} calls itself, which compiled code can't: use a loop")
        flags = _flags(self.checked)
        flags.forceinline = self.inlined
        flags.no_compile = flags.no_cpython_wrapper = True
        self.open = True
        try:
            result = _translate(self.py_func, sig, None, flags, Part)._replace(entry_point=object())
        finally:
            self.open = False
        self.targetctx.insert_user_function(result.entry_point, result.fndesc, [result.library])
        self.overloads[sig] = result


_HELPERS: dict[tuple[str, str, int, bool], _Helper] = {}


def compile_tree(
    node: Node, name: str, arguments: Sequence[Any], result: Any, checked: bool, quiet: bool
) -> Any:
    """numba's CompileResult for the tree's root. It runs without the GIL."""
    flags = _flags(checked)
    flags.release_gil = True
    root = _clone(node)
    _bind(root, node, checked)
    root.__qualname__ = name
    built = _translate(root, tuple(arguments), result, flags, Quiet if quiet else Whole)
    if result == types.int64:
        refuse_fractions(built.type_annotation)
    return built


def _flags(checked: bool) -> Any:
    flags = compiler.Flags()
    flags.nrt = True
    flags.no_cfunc_wrapper = True
    flags.boundscheck = checked  # for a strategy's own NumPy arrays
    flags.error_model = "python" if checked else "numpy"
    flags.forceinline = False
    return flags


def _translate(function: Any, arguments: Any, result: Any, flags: Any, kind: Any) -> Any:
    typing, target = registry.cpu_target.typing_context, registry.cpu_target.target_context
    library = kind(target.codegen(), function.__qualname__)
    library.enable_object_caching()
    return compiler.compile_extra(typing, target, function, arguments, result, flags, {}, library, _Pipeline)


def _clone(node: Node) -> FunctionType:
    """The function with empty globals, which `_bind` fills with compiled forms."""
    function = node.function
    cells = tuple(CellType() for _ in node.cells)
    scope = {"__name__": __name__}  # numba imports this module when it loads the code
    clone = FunctionType(function.__code__, scope, function.__name__, function.__defaults__, cells)
    clone.__qualname__ = f"{function.__name__}_{node.digest}"
    return clone


def _bind(clone: Any, node: Node, checked: bool) -> None:
    clone.__globals__.update({name: _native(value, checked) for name, value in node.names.items()})
    for cell, value in zip(clone.__closure__ or (), node.cells, strict=True):
        cell.cell_contents = _native(value, checked)


def _native(value: Any, checked: bool) -> Any:
    if isinstance(value, Node):
        code = value.function.__code__
        key = (value.digest, code.co_filename, code.co_firstlineno, checked)  # errors name the right line
        if key not in _HELPERS:
            helper = _HELPERS[key] = _Helper(_clone(value), targetoptions={"nopython": True})
            helper.checked, helper.inlined = checked, "outlined" not in vars(value.function)
            _bind(helper.py_func, value, checked)
        return _HELPERS[key]
    if isinstance(value, Namespace):
        module = ModuleType("namespace")
        vars(module).update({name: _native(member, checked) for name, member in value.names.items()})
        return module
    if isinstance(value, type) and issubclass(value, Record):
        return RecordType(value._shape, True, checked)
    if isinstance(value, FunctionType) and value.__module__ == primitives.__name__:
        return getattr(intrinsics, value.__name__)
    return value

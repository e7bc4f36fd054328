"""All that we use of numba beyond `numba.types` and `numba.extending`, and why we bound its version.

numba would optimise and emit every helper on its own, and again inside each caller. Here helpers are only
translated, and LLVM sees them once, together.
"""

import inspect
import pickle
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir
from numba import TypingError, types
from numba.core import compiler, registry, serialize
from numba.core import ir as numba_ir
from numba.core.cgutils import alloca_once_value, memset, raw_memmove
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import register_pass
from numba.core.imputils import RefType, iternext_impl
from numba.core.lowering import Lower
from numba.core.runtime import rtsys
from numba.core.typeconv import Conversion
from numba.core.typed_passes import NativeLowering, NoPythonSupportedFeatureValidation
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, lower_builtin

from simcore.engine.native import hints
from simcore.engine.native.lifetimes import Loans, check_lifetimes
from simcore.engine.native.steps import Step, Steps

__all__ = ["alloca_once_value", "global_compiler_lock", "memset", "raw_memmove"]

SAFE_CONVERSION, UNSAFE_CONVERSION = Conversion.safe, Conversion.unsafe
_MAY_LOG = "simcore.may_log"  # a constant that gets its value when a call tree is linked
_TARGET = registry.cpu_target


def attributes_of(kind: type, type_of_attribute: Callable[[Any, str], Any]) -> None:
    """Give a type attributes whose names aren't known in advance."""
    members = {"key": kind, "generic_resolve": staticmethod(type_of_attribute)}
    infer_getattr(type("Attributes", (AttributeTemplate,), members))


def lower_next(iterator: type) -> Callable[[Any], Any]:
    """Decorates `(context, builder, sig, args, result)`, which calls `result.set_valid` and `.yield_`."""
    return lambda build: lower_builtin("iternext", iterator)(iternext_impl(RefType.UNTRACKED)(build))


def fail_if(context: Any, builder: Any, condition: Any, error: type[Exception], message: str) -> None:
    with builder.if_then(condition, likely=False):
        context.call_conv.return_user_exc(builder, error, (message,))


def call_address(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    """Call the first argument with the rest, by numba's own convention, which passes exceptions on."""
    convention, arguments = context.call_conv, sig.args[1:]
    function = builder.bitcast(args[0], convention.get_function_type(sig.return_type, arguments).as_pointer())
    status, result = convention.call_function(builder, function, sig.return_type, arguments, args[1:])
    failed = status.is_error
    if sig.return_type != types.none:  # then only one status is good, which is quicker to test
        failed = builder.icmp_signed("!=", status.code, status.code.type(0))
    with builder.if_then(failed, likely=False):
        convention.return_status_propagate(builder, status)
    return result


def log_switch(module: Any) -> Any:
    switch = module.globals.get(_MAY_LOG) or ir.GlobalVariable(module, ir.IntType(1), _MAY_LOG)
    switch.global_constant = True
    return switch


class _Part(JITCodeLibrary):
    """A helper, waiting to be linked."""

    def finalize(self) -> None:
        self._finalized = True


class _Whole(JITCodeLibrary):
    """The root of a call tree, with all its helpers."""

    may_log: bool
    _final_module: Any

    def finalize(self) -> None:
        constants = self.create_ir_module("constants")
        switch = log_switch(constants)
        switch.initializer = switch.value_type(self.may_log)
        self.add_ir_module(constants)
        order: dict[Any, None] = {}

        def visit(library: Any) -> None:
            for linked in library._linking_libraries if isinstance(library, _Part | _Whole) else ():
                if linked not in order:
                    visit(linked)
                    order[linked] = None

        visit(self)
        # Callers go first: the linker drops whatever nothing refers to yet.
        self._linking_libraries = list(reversed(order))
        super().finalize()

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if not function.is_declaration and function.linkage.name == "linkonce_odr":
                function.linkage = "internal"  # so two versions of a helper can't meet under one name
        self._final_module.get_global_variable(_MAY_LOG).linkage = "internal"
        self._run_passes(opt=0, loop_vectorize=False, slp_vectorize=False, cost="cheap")  # it inlines
        self._final_module = hints.edited(self._final_module, "unroll")
        self._run_passes(opt=2, loop_vectorize=False, slp_vectorize=True)
        self._final_module = hints.edited(self._final_module, "fractions", "selects")

    def _get_module_for_linking(self) -> Any:
        """numba stores this beside the machine code, and parses it at each start. Only its names are used."""
        names = self.codegen._create_empty_module("names")
        for function in self.get_defined_functions():
            stub = ir.Function(names, ir.FunctionType(ir.VoidType(), []), function.name)
            ir.IRBuilder(stub.append_basic_block()).ret_void()
        return llvm.parse_assembly(str(names))

    def _run_passes(self, **options: Any) -> None:
        passes, builder = self.codegen._module_pass_manager(**options)
        passes.run(self._final_module, builder)


class _Lower(Lower):
    def pre_lower(self) -> None:
        super().pre_lower()
        if not self.flags.forceinline:
            self.function.attributes.add("noinline")
        if self.generator_info:  # its function takes the generator, not the arguments
            return
        # Told that all of a record's fields are there to be read, LLVM may read them before a branch.
        packer = self.context.get_arg_packer(self.fndesc.argtypes)
        passed = packer._unflattener.unflatten(self.call_conv.get_arguments(self.function))
        for kind, argument in zip(self.fndesc.argtypes, passed, strict=True):
            if (layout := getattr(kind, "points_to", None)) is not None:
                argument.attributes.dereferenceable = layout.itemsize
                argument.attributes.align = layout.alignment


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


def _translate(function: Any, arguments: Any, result: Any, checked: bool, library: Any, **own: bool) -> Any:
    flags = compiler.Flags()
    for name, value in {"nrt": True, "no_cfunc_wrapper": True, **own}.items():
        setattr(flags, name, value)
    flags.boundscheck = checked  # for a strategy's own NumPy arrays
    flags.error_model = "python" if checked else "numpy"
    library.enable_object_caching()
    contexts = _TARGET.typing_context, _TARGET.target_context
    return compiler.compile_extra(*contexts, function, arguments, result, flags, {}, library, _Pipeline)


class Helper(registry.CPUDispatcher):
    """A function that compiled code calls. It is translated for each set of argument types that it meets."""

    def __init__(self, function: Any, checked: bool, inlined: bool) -> None:
        super().__init__(function, targetoptions={"nopython": True})
        self.checked, self.inlined, self.open, self.loans = checked, inlined, False, Loans()

    def get_call_template(self, args: Any, kws: Any) -> Any:
        # One version for all constants, not one for each.
        plain = {name: types.unliteral(given) for name, given in kws.items()}
        return super().get_call_template([types.unliteral(given) for given in args], plain)

    def compile(self, sig: Any) -> None:
        if sig in self.overloads:
            return
        if self.open:
            raise TypingError(f"{self.py_func.__name__} calls itself, which compiled code can't: use a loop")
        library = _Part(self.targetctx.codegen(), self.py_func.__qualname__)
        flags = {"forceinline": self.inlined, "no_compile": True, "no_cpython_wrapper": True}
        self.open = True
        try:
            result = _translate(self.py_func, sig, None, self.checked, library, **flags)
        finally:
            self.open = False
        check_lifetimes(_steps(result.type_annotation), self.loans)
        self.overloads[sig] = result = result._replace(entry_point=object())
        self.targetctx.insert_user_function(result.entry_point, result.fndesc, [result.library])


class MachineCode:
    """The root of a call tree, ready to run. It runs without the GIL."""

    def __init__(self, result: Any) -> None:
        self._result = result
        self.call = result.entry_point
        self.address: int = result.library.get_pointer_to_function(result.fndesc.llvm_func_name)

    @classmethod
    def of(
        cls, function: Any, arguments: Sequence[Any], result: Any, checked: bool, may_log: bool
    ) -> tuple["MachineCode", Steps]:
        library = _Whole(_TARGET.target_context.codegen(), function.__qualname__)
        library.may_log = may_log
        built = _translate(function, tuple(arguments), result, checked, library, release_gil=True)
        check_lifetimes(steps := _steps(built.type_annotation), Loans())
        return cls(built), steps

    def to_bytes(self) -> bytes | None:
        """None if it holds addresses that are good in this process only."""
        return None if self._result.library.has_dynamic_globals else serialize.dumps(self._result._reduce())

    @classmethod
    def from_bytes(cls, content: bytes) -> "MachineCode":
        rtsys.initialize(_TARGET.target_context)
        return cls(compiler.CompileResult._rebuild(_TARGET.target_context, *pickle.loads(content)))


@cache
def processor() -> str:
    return str(_TARGET.target_context.codegen().magic_tuple())


def _steps(typed: Any) -> Steps:
    blocks = {
        label: [*filter(None, (_step(each, typed.typemap) for each in block.body))]
        for label, block in typed.blocks.items()
    }
    jumps = {label: block.terminator.get_targets() for label, block in typed.blocks.items()}
    return Steps(blocks, jumps, typed.typemap)


def _step(line: Any, kinds: Any) -> Step | None:
    value: Any = getattr(line, "value", None)
    detail = None
    if isinstance(line, numba_ir.SetAttr | numba_ir.SetItem | numba_ir.StaticSetItem):
        op, uses = "store", [line.target, value]
    elif not isinstance(line, numba_ir.Assign):
        return None
    elif isinstance(value, numba_ir.Var | numba_ir.Yield):
        op, uses = ("copy", [value]) if isinstance(value, numba_ir.Var) else ("yield", [value.value])
    elif not isinstance(value, numba_ir.Expr):
        op, uses, detail = (
            ("arg", [], value.index) if isinstance(value, numba_ir.Arg) else ("constant", [], None)
        )
    elif value.op == "call":
        op, uses, called = (
            "call",
            [value.func, *value.args, *dict(value.kws).values()],
            kinds[value.func.name],
        )
        uses += filter(None, [value.vararg])
        if isinstance(called, types.BoundFunction):
            op = "store"  # as `append` does
        elif isinstance(helper := getattr(called, "dispatcher", None), Helper):
            op, uses, detail = "helper", uses[1:], (helper.loans, _places(value, helper.py_func))
    elif value.op == "inplace_binop":
        op, uses = "store", [value.lhs, value.rhs]
    else:
        op, uses = value.op, [value.value] if "getitem" in value.op else value.list_vars()
        detail = value._kws.get("attr", value._kws.get("index"))
    target = line.target.name if isinstance(line, numba_ir.Assign) else ""
    place = f'File "{line.loc.filename}", line {line.loc.line}'
    return Step(target, op, tuple(used.name for used in uses), detail, place)


def _places(call: Any, function: Any) -> list[int | None]:
    """For each parameter, which of the call's operands it gets. None: it may be any."""
    parameters = inspect.signature(function).parameters.values()
    return [
        place if place < len(call.args) and each.kind != each.VAR_POSITIONAL else None
        for place, each in enumerate(parameters)
    ]

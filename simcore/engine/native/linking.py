"""Link a call tree's helpers into one module, and optimise that for the kind of code that games are."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir
from numba.core.codegen import JITCodeLibrary

from simcore.engine.native import branches
from simcore.engine.native.intrinsics import MAY_LOG, log_switch


class Part(JITCodeLibrary):
    """A helper, waiting to be linked."""

    def finalize(self) -> None:
        self._finalized = True


class Whole(JITCodeLibrary):
    """The root of a call tree, with all its helpers."""

    may_log = True
    _final_module: Any

    def finalize(self) -> None:
        constants = self.create_ir_module("constants")
        switch = log_switch(constants)
        switch.initializer = switch.value_type(self.may_log)
        self.add_ir_module(constants)
        order: dict[Any, None] = {}

        def visit(library: Any) -> None:
            for linked in library._linking_libraries if isinstance(library, Part | Whole) else ():
                if linked not in order:
                    visit(linked)
                    order[linked] = None

        visit(self)
        # Callers go first: the linker drops whatever nothing refers to yet.
        self._linking_libraries = list(reversed(order))
        with _conditional_moves_kept():
            super().finalize()

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if not function.is_declaration and function.linkage.name == "linkonce_odr":
                function.linkage = "internal"  # so two versions of a helper can't meet under one name
        self._final_module.get_global_variable(MAY_LOG).linkage = "internal"
        self._run_passes(opt=0, loop_vectorize=False, slp_vectorize=False, cost="cheap")  # it inlines
        self._rewrite(branches.keep_loops_short)
        self._run_passes(opt=2, loop_vectorize=False, slp_vectorize=True)
        self._rewrite(branches.keep_selects)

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

    def _rewrite(self, edit: Callable[[str], str]) -> None:
        name = self._final_module.name
        self._final_module = llvm.parse_assembly(edit(str(self._final_module)))
        self._final_module.name = name


class Quiet(Whole):
    """The same, with all that writes to a game's log left out."""

    may_log = False


@contextmanager
def _conditional_moves_kept() -> Iterator[None]:
    """LLVM's x86 back end turns some into branches. The switch holds for the process, so it is set back."""
    if not llvm.get_process_triple().startswith("x86"):
        yield
        return
    llvm.set_option("simcore", "-x86-cmov-converter=false")
    try:
        yield
    finally:
        llvm.set_option("simcore", "-x86-cmov-converter=true")

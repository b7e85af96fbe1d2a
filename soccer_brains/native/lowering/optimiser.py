"""How LLVM optimises our code, which has short loops, many small functions and pairs of coordinates."""

from typing import Any

from llvmlite import binding as llvm
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

SMALL = 300  # A function of fewer lines of LLVM's code is always inlined.


class Part(JITCodeLibrary):
    """The code of a function that only compiled code calls."""

    def _optimize_final_module(self) -> None:
        _optimise(self._final_module, self._codegen._tm, pair_up=False)
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.external and not function.is_declaration:
                code = str(function)
                if code.count("\n") < SMALL and "noinline" not in code:  # As it is with NUMBA_DEBUGINFO.
                    function.add_function_attribute("alwaysinline")


class Whole(JITCodeLibrary):
    """The code of a routine. It has its parts to itself, so any that it calls only once is inlined too."""

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = "internal"
        _optimise(self._final_module, self._codegen._tm, pair_up=True)


def _optimise(module: Any, machine: Any, pair_up: bool) -> None:
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_unrolling = tuning.loop_interleaving = False
    tuning.loop_vectorization = tuning.slp_vectorization = pair_up
    builder = llvm.create_pass_builder(machine, tuning)
    passes = builder.getModulePassManager()
    passes.add_refprune_pass()
    passes.run(module, builder)


def _options(library: type[JITCodeLibrary]) -> dict[str, Any]:
    """numba's options for compiling into that kind of library."""

    class Pipeline(Compiler):
        def compile_extra(self, function: Any) -> Any:
            self.state.library = library(self.state.targetctx.codegen(), function.__qualname__)
            self.state.library.enable_object_caching()
            return super().compile_extra(function)

    return {"pipeline_class": Pipeline, "no_cfunc_wrapper": True}


AS_PART, AS_WHOLE = _options(Part), _options(Whole)

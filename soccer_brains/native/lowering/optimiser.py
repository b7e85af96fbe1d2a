"""How LLVM optimises our code: as one whole, for short loops and many small functions."""

import os
from typing import Any

from llvmlite import binding as llvm
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

SMALL = int(os.environ.get("SMALL", 250))  # A function of fewer instructions is always inlined.


class Part(JITCodeLibrary):
    """The code of a function that only compiled code calls."""

    def _optimize_final_module(self) -> None:
        module = self._final_module
        for function in module.functions:
            size = sum(1 for block in function.blocks for _ in block.instructions)
            if 0 < size < SMALL and b"noinline" not in b" ".join(function.attributes).split():
                function.add_function_attribute("alwaysinline")
        tuning = llvm.create_pipeline_tuning_options(speed_level=2)
        tuning.loop_unrolling = tuning.loop_vectorization = tuning.loop_interleaving = False
        tuning.slp_vectorization = bool(os.environ.get("SLP"))
        builder = llvm.create_pass_builder(self._codegen._tm, tuning)
        passes = builder.getModulePassManager()
        passes.add_refprune_pass()
        passes.run(module, builder)


class Whole(Part):
    """The code of a routine. Its parts are its own, so those that it calls once are inlined too."""

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = "internal"
        super()._optimize_final_module()


def _options(library_class: type[Part]) -> dict[str, Any]:
    class Pipeline(Compiler):
        def compile_extra(self, function: Any) -> Any:
            self.state.library = library_class(self.state.targetctx.codegen(), function.__qualname__)
            self.state.library.enable_object_caching()
            return super().compile_extra(function)

    return {"pipeline_class": Pipeline, "no_cfunc_wrapper": True}


AS_PART, AS_WHOLE = _options(Part), _options(Whole)

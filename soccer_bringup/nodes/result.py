"""The node that writes the result of a match that another launch runs."""

from typing import Any

from soccer_brains.errors import BadInput
from soccer_bringup.messages import topics
from soccer_bringup.nodes.base import SoccerNode
from soccer_bringup.nodes.outputs import ResultFile


class ResultNode(SoccerNode):
    def __init__(self, **arguments: Any) -> None:
        super().__init__("result_writer", **arguments)
        self._file, self._stays = ResultFile(self.option("result"), self.option("force")), self.option("stay")
        if not self._file.path:
            raise BadInput("result: the result_writer needs a file to write, such as result:=result.json")
        self._results: list[str] = []
        self.wake_on({self.listen(topics.RESULT, lambda message: self._results.append(message.data))})

    def on_wake(self) -> None:
        while self._results:
            self.info(f"result written to {self._file.write(self._results.pop(0))}")
            self.finished = not self._stays

"""One recording for all the tests. The imports are late, so that the tests can skip without the bag libraries."""

import pytest


@pytest.fixture(scope="session")
def bag(tmp_path_factory):
    from bringup.recording.bags import record

    return record(tmp_path_factory.mktemp("bags") / "a match")


@pytest.fixture(scope="session")
def rows(bag):
    from bringup.recording.bags import contents

    return contents(bag)


@pytest.fixture(scope="session")
def reel(bag):
    from soccer_bringup.recording.playback import read_recording

    return read_recording(bag)

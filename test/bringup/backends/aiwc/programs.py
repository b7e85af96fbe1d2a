"""What the tests of the AI World Cup share."""

from soccer_brains.files.pitch_file import load_pitch
from soccer_brains.files.team_file import load_team

PITCH, IDLE = load_pitch("aiwc"), load_team("idle")

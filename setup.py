from pathlib import Path

from setuptools import find_packages, setup

NAME = "swarm_soccer"


def shared(folder):
    """The folder's files at any depth, bound for share/swarm_soccer/."""
    files = [path for path in sorted(Path(folder).rglob("*.*")) if path.suffix != ".pyc"]
    return [(f"share/{NAME}/{path.parent.as_posix()}", [path.as_posix()]) for path in files]


setup(
    name=NAME,
    version="0.1.0",
    description="Brains, a light simulator and ROS 2 nodes for two-wheeled soccer robots",
    license="Apache-2.0",
    python_requires=">=3.10",
    packages=find_packages(include=["soccer_*"]),
    package_data={"": ["*.html", "*.css", "*.js", "py.typed"]},
    data_files=[
        ("share/ament_index/resource_index/packages", [f"resource/{NAME}"]),
        (f"share/{NAME}", ["package.xml"]),
        *shared("config"),
        *shared("launch"),
    ],
    # `make test-lowest` tries these bounds. Those of the packages in package.xml admit Ubuntu 22.04's versions.
    install_requires=[
        "click>=8.0",
        "filelock>=3.6",
        "jinja2>=3.0",
        "matplotlib>=3.5",
        "mcap>=1.7",
        "numba>=0.57",
        "numpy>=1.21",
        "pillow>=9.0",
        "platformdirs>=2.5",
        "protobuf>=3.12",
        "psutil>=5.9",
        "pyserial>=3.5",
        "rich>=11.2",
        "rosbags>=0.11",
        "ruamel.yaml>=0.17.16",
        "scipy>=1.8",
        "transforms3d>=0.4.2",  # Ubuntu 22.04's 0.3.1 serves too, but only with a numpy before 1.24.
        "voluptuous>=0.12.2",
        "zstandard>=0.17",
    ],
    extras_require={
        "benchmark": ["frondori-football==0.1.0", "playwright>=1.40", "robosoc2d==1.0.0", "vmas==1.5.2"],
        "cluster": ["distributed>=2024.1"],
        "data": ["pandas>=1.5", "pyarrow>=12"],
        "learning": ["gymnasium>=1.1", "pettingzoo>=1.24"],
        "train": ["gymnasium>=1.1", "pettingzoo>=1.24", "stable-baselines3>=2.6"],
        "video": ["imageio-ffmpeg>=0.4.7", "moviepy>=1.0.3"],
        "test": ["greenlet>=3.0", "mujoco>=3.1", "pytest>=6.2.5"],
        "dev": ["import-linter>=2.6", "mypy>=2.5", "playwright>=1.40", "ruff>=0.17", "uv>=0.5"],
    },
    entry_points={
        "console_scripts": [
            "soccer = soccer_bringup.cli:main",
            "soccer_node = soccer_bringup.process.main:main",
        ],
    },
)

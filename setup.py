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
    install_requires=[
        "click>=8.0",
        "filelock",
        "jinja2",
        "matplotlib",
        "mcap>=1.7",
        "numba>=0.62,<0.69",  # soccer_brains/native uses hooks that a new release may move.
        "numpy",
        "platformdirs",
        "protobuf",
        "rich",
        "rosbags",
        "ruamel.yaml>=0.17",
        "scipy",
        "voluptuous",
        "zstandard",
    ],
    extras_require={
        "benchmark": ["frondori-football==0.1.0", "playwright", "psutil", "robosoc2d==1.0.0", "vmas==1.5.2"],
        "cluster": ["distributed"],
        "learning": ["pettingzoo", "gymnasium"],
        "test": ["greenlet", "mujoco", "psutil", "pytest", "transforms3d"],
        "dev": ["mypy", "playwright", "ruff"],
    },
    entry_points={
        "console_scripts": [
            "soccer = soccer_bringup.cli:main",
            "soccer_node = soccer_bringup.ros.process:main",
        ],
    },
)

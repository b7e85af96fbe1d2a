"""Test doubles of real robots and of Webots, built on rigid bodies in MuJoCo."""

"""Stands in for the libraries that providers import and the environment lacks.

Run with an environment's Python, it makes that environment use the stand-ins from then on, as `ask` needs.
"""

import abc
import importlib.machinery
import shutil
import site
import sys
import types
from pathlib import Path

# They are Airflow's own, and need its web server.
WEB_PLUGINS = {"airflow.providers.databricks.plugins.databricks_workflow"}


class StandInClass(abc.ABCMeta):
    """A stand-in is a real class, since providers derive from it and write it in annotations."""

    def __getattr__(cls, name):
        if name.startswith("_") or cls.__module__ != __name__:
            raise AttributeError(name)
        setattr(cls, name, stand_in(name))
        return getattr(cls, name)

    def __getitem__(cls, _):
        return cls

    def __iter__(cls):
        return iter(())


class StandIn(metaclass=StandInClass):
    def __init__(self, *args, **kwargs):
        pass

    def __init_subclass__(cls, **kwargs):
        pass

    def __call__(self, *args, **kwargs):
        return StandIn()

    def __getattr__(self, name):
        if name.startswith("_") or type(self).__module__ != __name__:
            raise AttributeError(name)
        return StandIn()

    def __iter__(self):
        return iter(())

    def __getitem__(self, _):
        return StandIn()


def stand_in(name):
    bases = (StandIn, Exception) if name.endswith(("Error", "Exception", "Warning")) else (StandIn,)
    return StandInClass(name, bases, {"__module__": __name__})


class StandInModule(types.ModuleType):
    __version__ = "99.0.0"

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        setattr(self, name, stand_in(name))
        return getattr(self, name)


def importing_file():
    frame = sys._getframe(2)
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(("importlib", "_frozen_importlib")):
        frame = frame.f_back
    return frame.f_code.co_filename


class Finder:
    def __init__(self, is_wanted):
        self.is_wanted = is_wanted

    def find_spec(self, name, path, target=None):
        if self.is_wanted(name, importing_file()):
            return importlib.machinery.ModuleSpec(name, self, is_package=True)
        return None

    def create_module(self, spec):
        return StandInModule(spec.name)

    def exec_module(self, module):
        pass


def install(importers="/site-packages/airflow/providers/"):
    """Stands in for what files under `importers` fail to import."""
    sys.meta_path.insert(0, Finder(lambda name, _: name in WEB_PLUGINS))
    sys.meta_path.append(Finder(lambda name, file: importers in file and not name.startswith("airflow")))


if __name__ == "__main__":
    packages = Path(site.getsitepackages()[0])
    shutil.copy(__file__, packages / "installed_stand_ins.py")
    (packages / "stand_ins.pth").write_text("import installed_stand_ins; installed_stand_ins.install()\n")

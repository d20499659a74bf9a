"""A record's `method` changes with a simulator's timing, and with no other edit of it."""

import shutil
from pathlib import Path

import pytest

from mupq import catalog, platforms
from mupq.base.paths import ROOT
from mupq.build import Options, build
from mupq.device import Out, connect, pricing, timing

ALL = [platforms.load(path.stem) for path in sorted(ROOT.glob("mk/platforms/*.mk"))]
# The others have the timing of one of these, but their stack lies in a slower bank.
SIMULATED = [p for p in ALL if p.get("simulator") and not p.name.endswith(("-roomy", "-pqm4"))]


def cycles_of_a_turn(platform):
    """Under each model, if it has any. The difference of two runs leaves out all compiled code."""
    probe = catalog.load([Path(__file__).with_name("timing_probe")]).find("falcon-512", "probe")
    image = build(platform, probe, Options("size"))
    with connect(image, profile=bool(platform.models)) as device:
        costs = [device.call("probe", turns, Out(256)).cost for turns in (2, 3)]
    if not platform.models:
        return costs[1].cycles - costs[0].cycles
    fewer, more = (
        {"instructions": cost.instructions, **cost.modelled}
        for cost in pricing.priced(costs, platform.models, image)
    )
    return {name: more[name] - fewer[name] for name in more}


@pytest.mark.parametrize("platform", SIMULATED, ids=lambda platform: platform.name)
def test_the_probe_takes_the_cycles_of_the_declared_version(platform):
    declared = timing.declared(platform)["cycles"].get(platform.get("simulator_arguments"))
    advice = f"if that is meant, put the new cycles into {platform.get('simulator')}/timing.toml"
    assert cycles_of_a_turn(platform) == declared, advice


@pytest.mark.parametrize(
    ("name", "old", "new", "changes"),
    [
        ("timing.h", "/* The timing model", "/* Our timing model", False),
        ("timing.toml", "# ", "#  ", False),
        ("timing.toml", 'stm32l4r5" = ', 'stm32l4r5" = 1', False),
        ("timing.toml", 'stm32f207" = ', 'stm32f207" = 1', True),
        ("timing.toml", "version = ", "version = 1", True),
    ],
)
def test_only_its_own_timing_changes_a_version(monkeypatch, tmp_path, name, old, new, changes):
    platform = platforms.load("sim-m3")
    before = timing.version(platform)
    file = shutil.copytree(ROOT / "sim/cortex-m", tmp_path / "sim/cortex-m") / name
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))
    monkeypatch.setattr("mupq.base.manifest.ROOT", tmp_path)
    assert (timing.version(platform) != before) == changes

"""What the accelerators in rtl/ cost in an FPGA and in gates, according to Yosys."""

import hashlib
import json
import re
import shutil
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

import msgspec

from mupq.base import files, tools
from mupq.base.paths import ROOT
from mupq.measure import jobs
from mupq.paper.lab import Lab
from mupq.results import store as results

RTL = ROOT / "rtl"
LIBERTY = Path("/usr/share/qflow/tech/osu018/osu018_stdcells.lib")
NAND2_AREA = 24
"""Of NAND2X1 in that library."""

FPGA_FLOW = "synth_xilinx -family xcup -flatten -noiopad -nowidelut -top {top}"
GATE_FLOW = (
    "blackbox *ntt_memory*; synth -flatten -noabc -top {top}; "
    f"dfflibmap -liberty {LIBERTY}; abc -liberty {LIBERTY}; opt_clean"
)
"""Memories would be macros on a chip, so they are left out."""

_REGISTER_FILE = "cv32e40p_register_file"


@dataclass(frozen=True)
class Design:
    top: str
    sources: str
    """A pattern for its files in rtl/."""
    parameters: str = ""

    def read(self) -> str:
        names = " ".join(sorted(path.name for path in RTL.glob(self.sources)))
        return f"read_verilog -defer -sv {names}; hierarchy -top {self.top} {self.parameters}"


DESIGNS = {
    "plain-registers": Design(_REGISTER_FILE, f"{_REGISTER_FILE}.sv", "-chparam FPU 0"),
    "keccak-registers": Design(_REGISTER_FILE, f"{_REGISTER_FILE}.sv", "-chparam FPU 1"),
    "ntt-unit": Design("ntt_unit", "ntt_*.sv"),
}


@dataclass(frozen=True)
class Resources:
    luts: int
    flip_flops: int
    brams: float
    """Of 36 Kibit. One of 18 counts as a half."""
    dsps: int


@dataclass(frozen=True)
class Synthesis:
    fpga: Resources
    gate_equivalents: int
    tool: str
    fingerprint: str


def fpga(design: Design) -> Resources:
    cells = json.loads(_run(design, FPGA_FLOW, "stat -json"))["design"]["num_cells_by_type"]

    def count(pattern: str) -> int:
        return sum(number for name, number in cells.items() if re.fullmatch(pattern, name))

    # Inverters and shift registers take a LUT each.
    luts = count(r"LUT\d|INV|SRLC?\d+E")
    return Resources(
        luts, count(r"FD.E"), count("RAMB36E2") + count("RAMB18E2") / 2, count("DSP.*")
    )


def gate_equivalents(design: Design) -> int:
    (area,) = re.findall(
        r"Chip area.*: ([\d.]+)", _run(design, GATE_FLOW, f"stat -liberty {LIBERTY}")
    )
    return round(float(area) / NAND2_AREA)


def measure(lab: Lab) -> dict[str, Synthesis]:
    """By design. They are stored beside the results, and made again only when they are stale."""
    path = lab.store.folder / "synthesis" / "rtl.json"
    known = _load(path)
    if not lab.live:
        return known
    if not (shutil.which("yosys") and LIBERTY.exists()):
        jobs.stderr.print(
            "The hardware sizes are not measured again: that needs Debian 12's packages yosys and "
            "qflow-tech-osu018"
        )
        return known
    tool = _yosys("-V").partition(" (")[0]
    sources = b"".join(each.read_bytes() for each in sorted(RTL.glob("*.sv*")))
    digest = hashlib.sha256(f"{tool} {FPGA_FLOW} {GATE_FLOW}".encode() + sources)
    fingerprint = digest.hexdigest()[:16]

    for name, design in DESIGNS.items():
        if name in known and known[name].fingerprint == fingerprint:
            continue
        jobs.stderr.print(f"Synthesising {name}")
        known[name] = Synthesis(fpga(design), gate_equivalents(design), tool, fingerprint)
        designs = {key: asdict(value) for key, value in known.items()}
        with files.locked(path.parent):
            whole = {"format": results.FORMAT, "designs": designs}
            files.replace(path, json.dumps(whole, indent=1) + "\n")
    return known


def _load(path: Path) -> dict[str, Synthesis]:
    if not path.exists():
        return {}
    whole = results.decode(path, results.read(path))
    try:
        return msgspec.json.decode(whole["designs"], type=dict[str, Synthesis])
    except (KeyError, ValueError) as error:
        raise results.damaged(path, error) from error


def _run(design: Design, flow: str, statistics: str) -> str:
    with tempfile.TemporaryDirectory("-pqmcu") as scratch:
        report = Path(scratch, "report")
        steps = design.read(), flow.format(top=design.top), f"tee -q -o {report} {statistics}"
        _yosys("-q", "-p", "; ".join(steps))
        return report.read_text()


def _yosys(*words: str) -> str:
    return tools.output(["yosys", *words], packages=["yosys"], folder=RTL)

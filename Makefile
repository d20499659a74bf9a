# The everyday commands. Each installs what it lacks.
# macOS reads this file with GNU Make 3.81, so it uses nothing newer.

ifeq ($(OS),Windows_NT)
$(error On Windows, use WSL. See docs/installing.md)
endif

PYTHON ?= python3
PLATFORM ?= sim-m3
BUILD_DIR ?= build
PYTEST_FLAGS ?= -n auto

VENV := .venv
BIN := $(VENV)/bin
PQMCU := PQMCU_BUILD_DIR='$(BUILD_DIR)' $(BIN)/pqmcu
INSTALL_PACKAGES := sh mk/install-packages.sh

# What `make bench` measures: few enough images to take under three minutes on two cores.
HEADLINE := dilithium2 dilithium3 ml-dsa-44 ml-kem-768 \
            $(addprefix --variant ,ref montgomery-ct barrett-ct fast stack tiny)

# Slow tests open the HTML and LaTeX reports with these.
REPORT_READERS := chromium texlive-latex-base texlive-latex-recommended texlive-publishers
# A slow test fetches and runs an emulator of the Pico with this. Debian's clashes with Node's own.
JAVASCRIPT = $(if $(shell command -v npm),,npm)
# `pqmcu paper` counts gates with this. Debian 13 has dropped it, and keeps the stored counts.
CELL_LIBRARY := qflow-tech-osu018

BENCH_FLAGS := $(if $(filter 1,$(DEBUG)),-o debug,$(if $(filter 1,$(OPT_SIZE)),-o size)) \
               $(if $(filter 1,$(LTO)),--lto) $(if $(filter 1,$(HOT_IN_RAM)),--hot-in-ram)

SOURCE_DIRS := $(wildcard common crypto_* firmware hal rtl sim tests docs examples)
C_FILES = $(shell find $(SOURCE_DIRS) -name '*.[ch]' -o -name '*.cpp')
# Scripts outside the package share names such as generate.py, so mypy takes a folder at a time.
SCRIPT_DIRS = $(sort $(dir $(shell find $(filter-out tests,$(SOURCE_DIRS)) -name '*.py')))

.PHONY: help setup setup-all lint test test-all bench bench-all firmware server simulator clean

help: ## list these commands
	@awk -F ':.*## ' '/^[a-z-]*:.*## / { printf "%-12s%s\n", $$1, $$2 }' Makefile

setup: $(VENV)/requirements.installed ## create .venv with the pqmcu command, and install PLATFORM's tools
	@$(PQMCU) doctor --quiet --install -p host -p $(PLATFORM)

setup-all: $(VENV)/requirements-dev.installed ## install what every simulated platform and the tests need
	@$(INSTALL_PACKAGES) $(shell sed 's/\#.*//' /dev/null $(wildcard tests/*/debian-packages.txt))
	@$(PQMCU) doctor --quiet --install --simulators || echo "Going on without those platforms."

lint: $(VENV)/requirements-dev.installed ## check formatting, the order of imports, and types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-logo
	$(BIN)/mypy mupq *.py
	@for folder in $(SCRIPT_DIRS); do echo "mypy $$folder"; MYPYPATH=$$folder $(BIN)/mypy $$folder*.py || exit 1; done
	@echo clang-format; $(BIN)/clang-format --dry-run --Werror $(C_FILES)

test: setup-all lint ## run the linters and the quick tests
	WERROR=1 PQMCU_BUILD_DIR='$(BUILD_DIR)' $(BIN)/pytest $(PYTEST_FLAGS)

test-all: setup-all $(VENV)/requirements-full.installed lint ## the same, with the slow tests
	@$(INSTALL_PACKAGES) $(REPORT_READERS) $(JAVASCRIPT) $(CELL_LIBRARY)
	WERROR=1 PQMCU_BUILD_DIR='$(BUILD_DIR)' $(BIN)/pytest $(PYTEST_FLAGS) -m ''

bench: setup ## measure the headline variants, and regenerate benchmarks.md
	$(PQMCU) bench -p $(PLATFORM) $(BENCH_FLAGS) $(if $(filter sim-m3,$(PLATFORM)),$(HEADLINE) --with-kernels)

bench-all: setup-all ## on every simulated platform, measure, check and prove what is stale
	@$(INSTALL_PACKAGES) $(CELL_LIBRARY)
	$(PQMCU) refresh $(BENCH_FLAGS)

firmware: ## build one image, as in: make firmware SCHEME=ml-dsa-44 VARIANT=ref (docs/building.md)
firmware server simulator: $(VENV)/requirements.installed
	@PQMCU_BUILD_DIR='$(BUILD_DIR)' $(BIN)/python -m mupq.build $@

clean: ## remove what was built; results and .venv stay
	rm -rf '$(BUILD_DIR)'

$(BIN)/pqmcu: pyproject.toml
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || $(INSTALL_PACKAGES) python3 python3-venv
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "pqmcu needs Python 3.11 or later. Name one in PYTHON, or on macOS run: brew install python")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --editable .
	@touch $@

$(VENV)/%.installed: %.txt requirements.txt $(BIN)/pqmcu
	$(BIN)/pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@

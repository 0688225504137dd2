# Each target installs the Debian packages that it lacks. SWIFT_FLAGS reaches every build.

SWIFT_FLAGS ?=
INSTALL := Scripts/install_packages.sh
CORE_PACKAGES := libssl-dev pkg-config
SWIFT_SOURCES := Package.swift Sources Tests
VENV := .build/venv

.PHONY: demo test lint format compare

demo:
	@$(INSTALL) $(CORE_PACKAGES)
	swift run $(SWIFT_FLAGS) necessary demo

test:
	@$(INSTALL) $(CORE_PACKAGES)
	swift test $(SWIFT_FLAGS)

lint: $(VENV)/installed
	swift format lint --strict --recursive --parallel $(SWIFT_SOURCES)
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/ruff check
	$(VENV)/bin/mypy

format: $(VENV)/installed
	swift format --in-place --recursive --parallel $(SWIFT_SOURCES)
	$(VENV)/bin/ruff format

# Needs NECESSARY_OUTSIDE_DATA: see docs/reports.md.
compare: $(VENV)/installed
	@$(INSTALL) $(CORE_PACKAGES)
	swift build $(SWIFT_FLAGS) --product necessary
	$(VENV)/bin/python Scripts/compare_with_jsonschema.py .build/debug/necessary

$(VENV)/installed: Scripts/requirements.txt
	@python3 -c 'import ensurepip' 2>/dev/null || $(INSTALL) python3 python3-venv
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@

# PYTHON=python uses an environment of your own; by default, .venv is set up and used.
VENV := .venv
PYTHON ?= $(VENV)/bin/python
OWN := $(filter $(VENV)/bin/python,$(PYTHON))
RUNTIME := $(if $(OWN),$(VENV)/.runtime)
TESTING := $(if $(OWN),$(VENV)/.testing)
PACK := --rules examples/rule_pack/rules --out examples/rule_pack/audio_ops/generated
# `name==lower bound` for each requirement in these lines of pyproject.toml.
lower_bounds = $(shell sed -n '$(1)s/.*"\(.*\)>=\([0-9.]*\).*/\1==\2/p' pyproject.toml)
# The tests and the demo use the oldest TensorRT-RTX, whose engines have been measured.
RTX := $(call lower_bounds,/^rtx =/)
DEPENDENCIES := /^dependencies/,/^]/

.PHONY: help demo generate generate-built-in generate-pack check test slow oldest newest lint validate conformance bench gpu

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## /{printf "  make %-12s %s\n", $$1, $$2}' Makefile

demo: generate ## Set up, generate, and convert the first example
	$(PYTHON) examples/compare_with_size.py

generate: $(RUNTIME) ## Check rules/ and write generated/
	@$(MAKE) --no-print-directory -j2 generate-built-in generate-pack

generate-built-in:
	$(PYTHON) -m trtrules generate

generate-pack:
	$(PYTHON) -m trtrules generate $(PACK)
	$(PYTHON) docs/tables.py

check: $(RUNTIME) ## Fail if generated/ is stale
	$(PYTHON) -m trtrules generate --check
	$(PYTHON) -m trtrules generate --check $(PACK)

test: $(TESTING) ## Set up, and run all tests but the slow ones
	$(PYTHON) -m pytest -q -n auto -m "not slow" $(ARGS)

slow: $(TESTING) ## Run the slow tests: most ops' cases, whole models, other targets, and TensorRT-RTX 1.7
	$(PYTHON) -m pytest -q -n auto -m slow $(ARGS)

oldest: ## Test the wheel on Python 3.10 with the oldest release of each dependency
	$(call in_own_environment,$(or $(WITH),python3.10),$(call lower_bounds,$(DEPENDENCIES)))

newest: ## Test the wheel on Python 3.13 with the newest torch
	$(call in_own_environment,$(or $(WITH),python3.13),--upgrade torch)

# The tests start elsewhere, or they would import the source in place of the wheel.
define in_own_environment
	test -d $(VENV)/$@ || $(1) -m venv $(VENV)/$@
	rm -rf build/lib
	$(VENV)/$@/bin/python -m pip install --quiet $(2) $(RTX) ".[test]"
	cd tests && ../$(VENV)/$@/bin/python -m pytest -q -n auto --ignore=released $(ARGS)
endef

# mypy cannot follow the package's folders where they lie, so it reads them as they are installed.
lint: $(TESTING) ## Run ruff on all code, and mypy on the source
	$(PYTHON) -m ruff check .
	rm -rf build/typed && mkdir -p build/typed
	cp -r trtrules build/typed && cp -r codegen generated build/typed/trtrules
	cd build/typed && $(if $(OWN),../../)$(PYTHON) -m mypy --config-file ../../pyproject.toml \
		--cache-dir ../../.mypy_cache trtrules

validate: $(RUNTIME) ## Run the generated cases on the GPU; it does not generate first
	$(PYTHON) -m trtrules validate $(ARGS)

conformance: $(TESTING) ## Run PyTorch's own op_db samples
	$(PYTHON) -m trtrules conformance $(ARGS)

bench: $(TESTING) ## Time trtrules beside its peers on the GPU
	$(PYTHON) -m benchmarks $(ARGS)

gpu: $(TESTING) ## Run tiers of measurements on the GPU, and write their page; ARGS=quick by default
	$(PYTHON) -m measurements $(ARGS); status=$$?; $(PYTHON) -m measurements.page && exit $$status

$(VENV)/.runtime: pyproject.toml
	test -x $(PYTHON) || python3 -m venv $(VENV)
	$(PYTHON) -m pip install --quiet $(RTX) --editable .
	touch $@

# The second TensorRT-RTX release and the Triton server lie in folders of their own, where tests find them.
$(VENV)/.testing: $(VENV)/.runtime
	$(PYTHON) -m pip install --quiet $(RTX) --editable ".[test]"
	test -d $(VENV)/rtx-1.7 || $(PYTHON) -m pip install --quiet --target $(VENV)/rtx-1.7 tensorrt-rtx==1.7.1.116
	test -d $(VENV)/triton || $(PYTHON) -m pip install --quiet --no-deps --target $(VENV)/triton nvidia-pytriton==0.7.0
	touch $@

# Each target installs the Debian packages that it lacks. SWIFT_FLAGS reaches every build, and ARGS the backend.

SWIFT_FLAGS ?=
INSTALL := Scripts/install_packages.sh
CORE_PACKAGES := libssl-dev pkg-config
BACKEND_PACKAGES := $(CORE_PACKAGES) libsqlite3-dev libpq-dev libmicrohttpd-dev
TEST_PACKAGES := $(BACKEND_PACKAGES) openssl pgbouncer postgresql procps
SAMPLE := Examples/SampleBackend
BACKEND := $(SAMPLE)/.build/debug/sample-backend
SWIFT_SOURCES := Package.swift Sources Tests $(SAMPLE)/Package.swift $(SAMPLE)/Sources $(SAMPLE)/Tests \
	Benchmarks/Package.swift Benchmarks/Sources Scripts/ExampleContext.swift
VENV := .build/venv
CONFIGURATION ?= release
FUZZER := .build/fuzz/release/Fuzzer
FUZZ_TARGETS ?= base64url json cbor der callback calls admission
FUZZ_SECONDS ?= 600
LEAK_REQUESTS ?= 1000000

.PHONY: demo test tsan serve console stress bench bench-http model fuzz leaks fuzzer compare-json api docc manual
.PHONY: lint format vectors mutants compare openapi conformance backend

demo:
	@$(INSTALL) $(CORE_PACKAGES)
	swift run $(SWIFT_FLAGS) necessary demo

test:
	@$(INSTALL) $(TEST_PACKAGES) chromium chromium-driver
	POSTGRES_FSYNC=off Scripts/postgres.sh with swift test --enable-all-traits $(SWIFT_FLAGS)
	swift test --package-path $(SAMPLE) $(SWIFT_FLAGS)

tsan: export TSAN_OPTIONS := halt_on_error=1
tsan:
	@$(INSTALL) $(TEST_PACKAGES)
	POSTGRES_FSYNC=off Scripts/postgres.sh with \
		swift test --enable-all-traits --sanitize thread --scratch-path .build/tsan $(SWIFT_FLAGS) $(ARGS)
	swift test --package-path $(SAMPLE) --sanitize thread --scratch-path .build/tsan-sample $(SWIFT_FLAGS) $(ARGS)

serve:
	@$(INSTALL) $(BACKEND_PACKAGES)
	swift run --package-path $(SAMPLE) --configuration release $(SWIFT_FLAGS) sample-backend $(ARGS)

console:
	@$(INSTALL) $(BACKEND_PACKAGES)
	swift build --package-path $(SAMPLE) $(SWIFT_FLAGS)
	Scripts/console.sh $(SAMPLE)/.build/debug $(ARGS)

stress:
	@$(INSTALL) $(TEST_PACKAGES)
	NECESSARY_STRESS=1 swift test --package-path $(SAMPLE) $(SWIFT_FLAGS) --filter DurabilityTests

bench:
	@$(INSTALL) $(CORE_PACKAGES) libsqlite3-dev libpq-dev postgresql
	swift build --package-path Benchmarks --configuration $(CONFIGURATION) $(SWIFT_FLAGS)
	Scripts/postgres.sh with Benchmarks/.build/$(CONFIGURATION)/benchmark $(ARGS)

# LOAD names a load generator in Python, which reads the server's CPU time: see docs/performance.md.
bench-http: $(VENV)/installed
	@$(INSTALL) $(BACKEND_PACKAGES)
	swift build --package-path $(SAMPLE) --configuration release $(SWIFT_FLAGS) --product sample-backend
	swift run --package-path Benchmarks --configuration release $(SWIFT_FLAGS) benchmark floor
	Scripts/with_backend.sh $(SAMPLE)/.build/release/sample-backend -- $(VENV)/bin/python $(LOAD) --url {url} --pid {pid} $(ARGS)

model:
	@$(INSTALL) $(CORE_PACKAGES)
	NECESSARY_MODEL_HISTORIES=$${NECESSARY_MODEL_HISTORIES:-100000} \
		swift test --configuration release $(SWIFT_FLAGS) --filter noHistoryBreaksARule

# What each target has learned stays in .build/fuzz/corpus, and an input that fails is saved in .build/fuzz.
# Leaks are looked for at the end of a run, and not after each input that left something in the store.
fuzz: fuzzer
	for target in $(FUZZ_TARGETS); do \
		$(FUZZER) seed $$target .build/fuzz/corpus/$$target && \
		$(FUZZER) $$target .build/fuzz/corpus/$$target -max_total_time=$(FUZZ_SECONDS) -max_len=8192 -timeout=30 \
			-detect_leaks=0 -artifact_prefix=.build/fuzz/$$target- $(ARGS) || exit; \
	done

leaks: fuzzer
	$(FUZZER) leaks $(LEAK_REQUESTS)

# Only the frontend hears of libFuzzer, since the driver would link its `main` beside ours.
fuzzer:
	@$(INSTALL) $(CORE_PACKAGES)
	swift build --scratch-path .build/fuzz --configuration release --product Fuzzer --sanitize address $(SWIFT_FLAGS) \
		-Xswiftc -Xfrontend -Xswiftc -sanitize=address,fuzzer -Xcc -fsanitize=fuzzer-no-link -Xcc -DNECESSARY_FUZZING \
		-Xlinker "$$(clang -print-file-name=libclang_rt.fuzzer_no_main-$$(uname -m).a)" -Xlinker -lstdc++

compare-json: $(VENV)/installed
	@$(INSTALL) $(CORE_PACKAGES)
	swift build $(SWIFT_FLAGS) --product Fuzzer
	$(VENV)/bin/python Scripts/compare_with_python_json.py .build/debug/Fuzzer

# ARGS=--record makes today's API the one that later changes must keep.
api: $(VENV)/installed
	@$(INSTALL) $(TEST_PACKAGES)
	swift build --enable-all-traits $(SWIFT_FLAGS)
	bash -c 'source Scripts/modules.sh && $(VENV)/bin/python Scripts/check_api.py $(ARGS) "$${modules[@]}" -- "$${search[@]}"'

docc: $(VENV)/installed
	@$(INSTALL) $(TEST_PACKAGES)
	swift build --enable-all-traits $(SWIFT_FLAGS)
	Scripts/build_reference.sh
	$(VENV)/bin/python Scripts/check_comments.py .build/reference/symbols

manual: $(VENV)/installed
	@$(INSTALL) $(TEST_PACKAGES)
	$(VENV)/bin/python Scripts/check_links.py
	swift build --enable-all-traits $(SWIFT_FLAGS)
	bash -c 'source Scripts/modules.sh && $(VENV)/bin/python Scripts/check_examples.py "$${search[@]}"'
	bash -c 'source Scripts/modules.sh && POSTGRES_FSYNC=off Scripts/postgres.sh with \
		$(VENV)/bin/python Scripts/check_programs.py "$$built" "$${search[@]}"'
	$(VENV)/bin/python Scripts/check_consumer.py $(SWIFT_FLAGS)

lint: $(VENV)/installed
	swift format lint --strict --recursive --parallel $(SWIFT_SOURCES)
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/ruff check
	$(VENV)/bin/mypy
	$(VENV)/bin/mypy Vectors/verifier

format: $(VENV)/installed
	swift format --in-place --recursive --parallel $(SWIFT_SOURCES)
	$(VENV)/bin/ruff format

vectors: $(VENV)/installed
	@$(INSTALL) $(CORE_PACKAGES)
	$(VENV)/bin/python Vectors/generator --check
	swift run $(SWIFT_FLAGS) necessary vectors
	$(VENV)/bin/python Vectors/verifier Vectors/cases

mutants: $(VENV)/installed
	@$(INSTALL) $(CORE_PACKAGES)
	$(VENV)/bin/python Scripts/mutate_checks.py $(SWIFT_FLAGS)

# Needs NECESSARY_OUTSIDE_DATA: see docs/reports.md and docs/play-integrity.md.
compare: $(VENV)/installed
	@$(INSTALL) $(CORE_PACKAGES)
	swift build $(SWIFT_FLAGS) --product necessary
	$(VENV)/bin/python Scripts/compare_with_jsonschema.py .build/debug/necessary
	$(VENV)/bin/python Vectors/generator/published_verdicts.py .build/debug/necessary

openapi: $(VENV)/installed backend
	cd .build && ../Scripts/with_backend.sh ../$(BACKEND) --sign-in https://app.example.org \
		--ios-app ABCDE12345.org.example.app -- venv/bin/schemathesis run ../docs/openapi.yaml --url {url} \
		--max-examples 100 --generation-deterministic --checks not_a_server_error,status_code_conformance \
		--checks content_type_conformance,response_headers_conformance,response_schema_conformance

# CHECKER names a black-box HTTP checker in Python, which is run against the backend on each store.
conformance: $(VENV)/installed backend
	@$(INSTALL) $(TEST_PACKAGES)
	NECESSARY_KEYS=$${NECESSARY_KEYS:-$$(swift run necessary keygen)} Scripts/postgres.sh with \
		Scripts/on_each_store.sh $(BACKEND) $(VENV)/bin/python $(CHECKER) --url {url} --test-token {token} $(ARGS)

backend:
	@$(INSTALL) $(BACKEND_PACKAGES)
	swift build --package-path $(SAMPLE) $(SWIFT_FLAGS) --product sample-backend

$(VENV)/installed: Scripts/requirements.txt
	@python3 -c 'import ensurepip' 2>/dev/null || $(INSTALL) python3 python3-venv
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@

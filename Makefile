# Each target names the packages that it lacks, and installs them unless INSTALL=no.
# SWIFT_FLAGS reaches every build, and ARGS the program that a target runs.

SWIFT_FLAGS ?=
export INSTALL ?= yes
NEED := Scripts/install_packages.sh
CORE_PACKAGES := libssl-dev pkg-config
BACKEND_PACKAGES := $(CORE_PACKAGES) libsqlite3-dev libpq-dev libmicrohttpd-dev
TEST_PACKAGES := $(BACKEND_PACKAGES) openssl pgbouncer postgresql procps
SAMPLE := Examples/SampleBackend
BACKEND := $(SAMPLE)/.build/debug/sample-backend
SWIFT_SOURCES := Package.swift Sources Tests $(SAMPLE)/Package.swift $(SAMPLE)/Sources $(SAMPLE)/Tests \
	Benchmarks/Package.swift Benchmarks/Sources Scripts/ExampleContext.swift
VENV := .build/venv
SYMBOLS := .build/symbols
CONFIGURATION ?= release
FUZZER := .build/fuzz/release/Fuzzer
FUZZ_TARGETS ?= base64url json cbor der callback files calls admission gate console receipt services command options
FUZZ_SECONDS ?= 600
OPENSSL_VERSIONS ?= 3.0 3 4
LEAK_REQUESTS ?= 1000000

.PHONY: demo test tsan serve console stress bench bench-http model fuzz leaks fuzzer compare-json api docc symbols manual
.PHONY: lint format vectors openssl mutants compare openapi conformance backend

demo:
	@$(NEED) $(CORE_PACKAGES)
	swift run $(SWIFT_FLAGS) necessary demo

test:
	@$(NEED) $(TEST_PACKAGES) chromium chromium-driver
	POSTGRES_FSYNC=off Scripts/postgres.sh with swift test --enable-all-traits $(SWIFT_FLAGS)
	swift test --package-path $(SAMPLE) $(SWIFT_FLAGS)

tsan: export TSAN_OPTIONS := halt_on_error=1
# If all these slowed tests began at once, some would wait for a core until their time limits had passed.
tsan: export SWT_EXPERIMENTAL_MAXIMUM_PARALLELIZATION_WIDTH := 8
tsan:
	@$(NEED) $(TEST_PACKAGES)
	POSTGRES_FSYNC=off Scripts/postgres.sh with \
		swift test --enable-all-traits --sanitize thread --scratch-path .build/tsan $(SWIFT_FLAGS) $(ARGS)
	swift test --package-path $(SAMPLE) --sanitize thread --scratch-path .build/tsan-sample $(SWIFT_FLAGS) $(ARGS)

serve:
	@$(NEED) $(BACKEND_PACKAGES)
	swift run --package-path $(SAMPLE) --configuration release $(SWIFT_FLAGS) sample-backend $(ARGS)

console:
	@$(NEED) $(BACKEND_PACKAGES)
	swift build --package-path $(SAMPLE) $(SWIFT_FLAGS)
	Scripts/console.sh $(SAMPLE)/.build/debug $(ARGS)

stress:
	@$(NEED) $(TEST_PACKAGES)
	NECESSARY_STRESS=1 swift test --package-path $(SAMPLE) $(SWIFT_FLAGS) --filter DurabilityTests

bench:
	@$(NEED) $(CORE_PACKAGES) libsqlite3-dev libpq-dev postgresql
	swift build --package-path Benchmarks --configuration $(CONFIGURATION) $(SWIFT_FLAGS)
	Scripts/postgres.sh with Benchmarks/.build/$(CONFIGURATION)/benchmark $(ARGS)

bench-http:
	@$(NEED) $(BACKEND_PACKAGES)
	swift build --package-path $(SAMPLE) --configuration $(CONFIGURATION) $(SWIFT_FLAGS) --product sample-backend
	swift build --package-path Benchmarks --configuration $(CONFIGURATION) $(SWIFT_FLAGS)
	Scripts/with_backend.sh $(SAMPLE)/.build/$(CONFIGURATION)/sample-backend -- \
		env NECESSARY_BACKEND_URL={url} NECESSARY_BACKEND_PID={pid} Benchmarks/.build/$(CONFIGURATION)/benchmark http $(ARGS)

model:
	@$(NEED) $(CORE_PACKAGES)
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
	@$(NEED) $(CORE_PACKAGES)
	swift build --scratch-path .build/fuzz --configuration release --product Fuzzer --sanitize address $(SWIFT_FLAGS) \
		-Xswiftc -Xfrontend -Xswiftc -sanitize=address,fuzzer -Xcc -fsanitize=fuzzer-no-link -Xcc -DNECESSARY_FUZZING \
		-Xlinker "$$(clang -print-file-name=libclang_rt.fuzzer_no_main-$$(uname -m).a)" -Xlinker -lstdc++

compare-json: $(VENV)/installed
	@$(NEED) $(CORE_PACKAGES)
	swift build $(SWIFT_FLAGS) --product Fuzzer
	$(VENV)/bin/python Scripts/compare_with_python_json.py .build/debug/Fuzzer

# ARGS=--record writes today's API into API/.
api: symbols $(VENV)/installed
	$(VENV)/bin/python Scripts/test_check_api.py --quiet
	$(VENV)/bin/python Scripts/check_api.py $(ARGS) $(SYMBOLS)

docc: symbols $(VENV)/installed
	$(VENV)/bin/python Scripts/check_comments.py $(SYMBOLS)
	Scripts/build_reference.sh $(SYMBOLS)

symbols:
	@$(NEED) $(BACKEND_PACKAGES)
	swift build --enable-all-traits $(SWIFT_FLAGS)
	Scripts/extract_symbols.sh $(SYMBOLS)

manual: $(VENV)/installed
	@$(NEED) $(TEST_PACKAGES)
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
	@$(NEED) $(CORE_PACKAGES)
	$(VENV)/bin/python Vectors/generator --check
	swift run $(SWIFT_FLAGS) necessary vectors
	$(VENV)/bin/python Vectors/verifier Vectors/cases

# Needs micromamba. A version such as 3 stands for the newest that begins so.
openssl:
	@$(NEED) $(CORE_PACKAGES)
	swift build $(SWIFT_FLAGS) --product necessary
	Scripts/on_each_openssl.sh $(OPENSSL_VERSIONS)

mutants: $(VENV)/installed
	@$(NEED) $(CORE_PACKAGES)
	$(VENV)/bin/python Scripts/mutate_checks.py $(SWIFT_FLAGS)

# Needs NECESSARY_OUTSIDE_DATA: see docs/testing.md.
compare: $(VENV)/installed
	@$(NEED) $(CORE_PACKAGES)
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
	@$(NEED) $(TEST_PACKAGES)
	NECESSARY_KEYS=$${NECESSARY_KEYS:-$$(swift run necessary keygen)} Scripts/postgres.sh with \
		Scripts/on_each_store.sh $(BACKEND) $(VENV)/bin/python $(CHECKER) --url {url} --test-token {token} $(ARGS)

backend:
	@$(NEED) $(BACKEND_PACKAGES)
	swift build --package-path $(SAMPLE) $(SWIFT_FLAGS) --product sample-backend

$(VENV)/installed: Scripts/requirements.txt
	@python3 -c 'import ensurepip' 2>/dev/null || $(NEED) python3 python3-venv
	@Scripts/may_install.sh "into $(VENV), with pip" $$(cat $<)
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@

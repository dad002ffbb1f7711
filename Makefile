JOBS ?= $(shell nproc)
PREFIX ?= /usr/local
CODE_SERVER ?= build/code-server/bin/code-server
MAKEFLAGS += --no-print-directory
# Debian's Emscripten needs Debian's modules, which a Node.js from elsewhere does not look for.
EMSCRIPTEN = NODE_PATH=/usr/share/nodejs

.PHONY: all demo windows playground install uninstall deb test test-windows test-browser test-editor plays boards splits reference bench bench-browser random random-stops fuzz clean

all:
	@scripts/install-packages build
	@cmake -S . -B build --log-level=WARNING
	@cmake --build build -j $(JOBS) --target nespas

demo: all
	@scripts/demo racer

windows:
	@scripts/install-packages build sources windows
	@cmake -S . -B build/windows --toolchain cmake/systems/windows_toolchain.cmake --log-level=WARNING
	@cmake --build build/windows -j $(JOBS) --target package

playground:
	@scripts/install-packages build sources playground
	@$(EMSCRIPTEN) emcmake cmake -S . -B build/browser --log-level=WARNING
	@$(EMSCRIPTEN) cmake --build build/browser -j $(JOBS) --target nespas
	@cd web && npm install --silent --no-audit --no-fund && npm run --silent build
	@echo "Made build/playground. To try it: python3 -m http.server -d build/playground"

install: all
	@cmake --build build --target generated
	cmake --install build --prefix "$(PREFIX)" --strip

uninstall:
	sed 's|^|$(DESTDIR)|' build/install_manifest.txt | xargs -d '\n' rm -f

deb: all
	@scripts/install-packages deb
	@cmake --build build --target package

test:
	@scripts/install-packages build test
	cmake -S . -B build -DNESPAS_TESTS=ON
	cmake --build build -j $(JOBS)
	ctest --test-dir build -j $(JOBS) --output-on-failure
ifeq ($(wildcard /proc/self),)
	@echo "The second run, under the sanitizers, is skipped: they need /proc to be mounted."
else
	cmake -S . -B build/sanitized -DNESPAS_TESTS=ON -DNESPAS_SANITIZE=ON
	cmake --build build/sanitized -j $(JOBS)
	ctest --test-dir build/sanitized -j $(JOBS) --output-on-failure
endif

test-windows: all windows
	@scripts/install-packages test wine
	cd tests && python3 -B -m unittest systems/windows_test.py

test-browser: all playground
	@scripts/install-packages test browser
	cd web && node --test --test-concurrency=1 --test-reporter=spec tests/*.test.js

test-editor: all
	@scripts/install-packages test editor browser
	@test -x "$(CODE_SERVER)" || micromamba create --quiet --yes -p build/code-server -c conda-forge code-server
	cd editors/vscode && npm install --silent --no-audit --no-fund && npm run --silent package
	cd editors/vscode && CODE_SERVER="$(abspath $(CODE_SERVER))" node --test --test-reporter=spec tests/editor.test.mjs

splits:
	@scripts/install-packages build test
	@cmake -S . -B build -DNESPAS_TESTS=ON --log-level=WARNING
	@cmake --build build -j $(JOBS) --target nespas film
	cd tests && LONG_SPLITS=1 python3 -B -m unittest library.splits_test

plays: all
	@scripts/install-packages test
	cd tests && WHOLE_PLAYS=1 python3 -B -m unittest docs.examples_test docs.example_boards_test

boards:
	@scripts/install-packages build test
	@cmake -S . -B build -DNESPAS_TESTS=ON --log-level=WARNING
	@cmake --build build -j $(JOBS) --target nespas power_cut_test
	cd tests && LARGE=1 ../build/tests/power_cut_test
	cd tests && LARGE=1 PAIRS=500 python3 -B -m unittest library.boards_test library.save_updates_test

reference:
	python3 -B scripts/write_reference.py

bench: all
	@scripts/install-packages test bench
	python3 -B bench/run.py

bench-browser: all playground
	@scripts/install-packages browser
	node web/tests/benchmark.js

random: all
	@scripts/install-packages test
	python3 -B tests/random/hunt.py --jobs $(JOBS) --first $(or $(FIRST),0) --count $(or $(COUNT),10000)

random-stops:
	@scripts/install-packages build test
	@cmake -S . -B build -DNESPAS_TESTS=ON --log-level=WARNING
	@cmake --build build -j $(JOBS) --target compare_stops
	cd tests && PROGRAMS=$(or $(COUNT),1000) FIRST=$(or $(FIRST),0) python3 -B -m unittest debugger.random_stops_test

fuzz:
	@scripts/install-packages build fuzz
	python3 -B tests/fuzz/run.py --jobs $(JOBS) --seconds $(or $(FUZZ_SECONDS),600) $(FUZZERS)

clean:
	rm -rf build

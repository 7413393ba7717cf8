PREFIX ?= /usr/local
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
# --best makes the compressed files a sixth smaller, and takes a minute.
COMPRESS ?=
FUZZ ?= IR MIR Pipeline Link Log SPIRV Lesson
FUZZTIME ?= 10m
MODULES ?= 5000
# no leaves out the clang that compiles source in the page, which adds 27 MB.
CLANG ?= yes
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

CLIENT := web/client
BUILT := static/assets/built
NODE_MODULES := $(CLIENT)/node_modules/.installed
CLANG_FOLDER := static/internal/clang
CLANG_MODULES := $(CLANG_FOLDER)/node_modules/.installed
# To inline everywhere would put the engine past its 2 MB, so only the packages that every run spends its time in do.
INLINED := bytes cmp maps math/bits slices strconv strings unicode/utf8 \
	$(addprefix ./,internal/... ir ir/analysis ir/reader ir/verify mir passes passes/coro/... passes/internal/transform explorer explorer/internal/align)
# With one thread nothing is gained by collecting garbage beside the program, and then only the runtime needs write barriers.
ENGINE_FLAGS := -buildmode=c-shared -trimpath -buildvcs=false -ldflags '-s -w -X runtime.godebugDefault=gcstoptheworld=1' \
	-gcflags 'all=-l -wb=false' $(foreach package,$(INLINED),-gcflags $(package)=-wb=false) -gcflags runtime= -gcflags internal/...=
LINT_VERSION := 2.12.2
SPIRV_HEADERS_VERSION := 1.4.350.0
SPIRV_HEADERS ?= $(CURDIR)/bin/spirv-headers
DEBIAN_TOOLS := llvm-22 llvm-22-tools llvm-22-runtime clang-22 lld-22 chromium
CONDA_TOOLS := spirv-tools=2026.4 cuda-nvcc-tools=13.2
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)
# Builds in one tree take turns, where the system has flock.
LOCK := $(if $(shell command -v flock),flock bin/.lock)
export PATH := $(CURDIR)/bin/tools/bin:$(PATH)

.PHONY: help run build native assets viewer engine clang test test-gpu fuzz bench screenshots lint generate tools install dist intrinsics spirv-grammar clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z]/ && NF == 2 { printf "  make %-14s %s\n", $$1, $$2 }' Makefile

run: build ## Build everything and serve the explorer
	bin/passlens serve

build: | bin ## Build bin/passlens, with the viewer, the engine and (unless CLANG=no) clang inside
	@$(LOCK) $(MAKE) --no-print-directory -j1 assets native

native: ## Build only the command line, around whatever assets were built last
	go build -ldflags '-X main.version=$(VERSION)' -o bin/passlens ./cmd/passlens

assets: viewer engine clang
	node static/licenses.mjs
	node static/compress.mjs $(COMPRESS)

viewer: $(NODE_MODULES)
	cd $(CLIENT) && npm run --silent build
	go run ./web/internal/reportshell < $(BUILT)/unpack.js > $(BUILT)/report.html
	rm $(BUILT)/unpack.js

engine: | bin
	GOOS=wasip1 GOARCH=wasm go build $(ENGINE_FLAGS) -o bin/linked.wasm ./wasm/engine
	go run ./wasm/internal/finish < bin/linked.wasm > bin/engine.wasm
	mkdir -p $(BUILT) && mv bin/engine.wasm $(BUILT)/

clang: $(if $(filter yes,$(CLANG)),$(CLANG_MODULES))
	node $(CLANG_FOLDER)/pack.mjs $(CLANG)

%/node_modules/.installed: %/package-lock.json
	cd $* && npm ci --no-audit --no-fund
	touch $@

bin:
	mkdir -p bin

test: build ## Run every test; those that lack Chromium or LLVM 22 are skipped and named
	cd $(CLIENT) && npm test
	go run ./internal/tooltest/summary -timeout 60m ./...

test-gpu: ## Run the tests of PTX's arithmetic on an NVIDIA GPU, if there is one; needs a C compiler
	go test -tags gpu ./e2e/internal/cuda
	go test -tags gpu -count 1 -timeout 30m -v -run TestOnGPU ./e2e/ptx

fuzz: $(NODE_MODULES) ## Fuzz each reader in FUZZ for FUZZTIME, then try as many mutated and random modules as MODULES says
	for reader in $(FUZZ); do \
		folder=robust; [ $$reader != Lesson ] || folder=lessons; \
		go test -run '^$$' -fuzz "^Fuzz$$reader$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x ./e2e/$$folder || exit; done
	go test -timeout 0 -run 'Mutated|Odd|Stress' ./e2e/robust -modules $(MODULES) -seed $$(date +%s)

bench: build ## Measure speed against LLVM 22's dumps and print a table, in about ten minutes; ROWS=regexp picks some
	cd e2e/browser && go test -tags bench -timeout 30m -run 'TestSpeed/$(ROWS)'
	if echo scaling | grep -Eq '$(ROWS)'; then cd e2e/scaling && go test -timeout 30m -run '^$$' -bench TenTimes -benchtime 1x; fi

screenshots: ## Take the pictures in docs/images again; needs Chromium
	@$(MAKE) --no-print-directory build CLANG=yes
	go test ./e2e/browser -count 1 -timeout 20m -v -run TestScreenshots -update

lint: $(NODE_MODULES) ## Check formatting, generated code and types, and run the linters
	@unformatted=$$(gofmt -l $$(go list -e -f '{{.Dir}}' ./... ./wasm/engine)); \
		test -z "$$unformatted" || { echo "run gofmt -w on:" $$unformatted; exit 1; }
	cd web && go tool templ generate -check -log-level warn -ignore-pattern node_modules
	go mod tidy -diff
	golangci-lint run ./...
	GOOS=wasip1 GOARCH=wasm go vet ./wasm/engine
	go vet -tags gpu ./e2e/ptx ./e2e/internal/cuda
	go vet -tags bench ./e2e/browser
	cd $(CLIENT) && npm run --silent lint && npm run --silent typecheck

generate: ## Turn web/*.templ into Go
	go generate ./web

tools: ## Install what lint and the tests use: LLVM 22 and Chromium (with apt), golangci-lint, spirv-val and ptxas (in bin/tools)
	@if [ "$$(dpkg-query -W -f '$${db:Status-Status}\n' $(DEBIAN_TOOLS) 2>/dev/null | grep -cx installed)" != $(words $(DEBIAN_TOOLS)) ]; then \
		command -v apt-get >/dev/null || { echo "With no apt-get, put LLVM 22's opt, lli and clang, and chromium, on PATH."; exit 1; }; \
		set -x; $(SUDO) apt-get update && $(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $(DEBIAN_TOOLS); fi
	@if [ ! -x bin/tools/bin/golangci-lint ]; then \
		if command -v micromamba >/dev/null; then \
			set -x; micromamba create -y -q -p $(CURDIR)/bin/tools -c conda-forge golangci-lint=$(LINT_VERSION); \
		else \
			set -x; GOBIN=$(CURDIR)/bin/tools/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINT_VERSION); \
		fi; fi
	@if ! command -v spirv-val >/dev/null || ! command -v ptxas >/dev/null; then \
		command -v micromamba >/dev/null || { echo "With no micromamba, put spirv-val, spirv-as, spirv-dis and ptxas on PATH."; exit 1; }; \
		set -x; micromamba create -y -q -p $(CURDIR)/bin/tools/gpu -c conda-forge $(CONDA_TOOLS) && \
		ln -sf $(foreach tool,spirv-val spirv-as spirv-dis ptxas,../gpu/bin/$(tool)) bin/tools/bin/; fi

install: ## Install passlens under DESTDIR and PREFIX
	@$(MAKE) --no-print-directory build COMPRESS=--best
	install -d "$(DESTDIR)$(PREFIX)/bin" "$(DESTDIR)$(PREFIX)/share/doc/passlens"
	install -m 755 bin/passlens "$(DESTDIR)$(PREFIX)/bin/"
	install -m 644 $(BUILT)/licenses.txt "$(DESTDIR)$(PREFIX)/share/doc/passlens/"

dist: ## Write an archive for each of PLATFORMS, and one of the static site, into dist/
	@$(MAKE) --no-print-directory build COMPRESS=--best
	rm -rf dist
	go run ./internal/dist "$(or $(VERSION),unversioned)" dist $(PLATFORMS)

intrinsics: | bin ## Ask LLVM 22 for its intrinsics again; needs llvm-22-dev
	clang++-22 $$(llvm-config-22 --cxxflags --ldflags) ir/internal/intrinsics/survey/survey.cpp -lLLVM-22 -o bin/survey
	bin/survey > bin/table.txt
	mv bin/table.txt ir/internal/intrinsics/table.txt

spirv-grammar: ## Read Khronos's SPIR-V grammar again; needs micromamba, or SPIRV_HEADERS set to an install prefix
	test -d $(SPIRV_HEADERS) || micromamba create -y -q -p $(SPIRV_HEADERS) -c conda-forge spirv-headers=$(SPIRV_HEADERS_VERSION)
	go run ./targets/spirv/internal/grammar/generate $(SPIRV_HEADERS)/include/spirv targets/spirv/internal/grammar

clean: ## Remove all that was built or installed in this tree
	rm -rf bin dist $(BUILT) $(CLIENT)/node_modules $(CLANG_FOLDER)/node_modules $(CLANG_FOLDER)/files/*/

// Command dist packs a release: an archive of the program for each platform, one of the static site, and their checksums.
// It runs at the top of a tree that `make build` has built.
//
//	dist VERSION FOLDER OS/ARCH...
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// papers go beside the program.
var papers = []string{"README.md", "LICENSE", "NOTICE", "static/assets/built/licenses.txt"}

type release struct {
	version, folder string
	checksums       []byte
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("dist: ")
	if len(os.Args) < 4 {
		log.Fatal("usage: dist VERSION FOLDER OS/ARCH...")
	}
	r := &release{version: os.Args[1], folder: os.Args[2]}
	if err := r.make(os.Args[3:]); err != nil {
		log.Fatal(err)
	}
}

func (r *release) make(platforms []string) error {
	if err := os.MkdirAll(r.folder, 0o755); err != nil {
		return err
	}
	for _, platform := range platforms {
		system, arch, _ := strings.Cut(platform, "/")
		if err := r.pack(system+"-"+arch, func(top string) error { return r.stageProgram(top, system, arch) }); err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
	}
	if err := r.pack("site", func(top string) error { return run(exec.Command("bin/passlens", "site", top)) }); err != nil {
		return fmt.Errorf("the site: %w", err)
	}
	return os.WriteFile(filepath.Join(r.folder, "SHA256SUMS"), r.checksums, 0o644)
}

func (r *release) stageProgram(top, system, arch string) error {
	if err := os.CopyFS(filepath.Join(top, "docs"), os.DirFS("docs")); err != nil {
		return err
	}
	for _, path := range papers {
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(top, filepath.Base(path)), content, 0o644); err != nil {
			return err
		}
	}
	// Given a folder, go build names the program as its platform does.
	build := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -X main.version="+r.version, "-o", top, "./cmd/passlens")
	build.Env = append(os.Environ(), "GOOS="+system, "GOARCH="+arch, "CGO_ENABLED=0")
	return run(build)
}

// pack makes an archive with one folder at its top, which stage fills.
func (r *release) pack(kind string, stage func(top string) error) error {
	staging, err := os.MkdirTemp("", "passlens-dist")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	name := "passlens-" + r.version + "-" + kind
	if err := stage(filepath.Join(staging, name)); err != nil {
		return err
	}
	var archive bytes.Buffer
	if strings.HasPrefix(kind, "windows") {
		zipped := zip.NewWriter(&archive)
		name, err = name+".zip", errors.Join(zipped.AddFS(os.DirFS(staging)), zipped.Close())
	} else {
		compressed := gzip.NewWriter(&archive)
		tarred := tar.NewWriter(compressed)
		name, err = name+".tar.gz", errors.Join(tarred.AddFS(os.DirFS(staging)), tarred.Close(), compressed.Close())
	}
	if err != nil {
		return err
	}
	r.checksums = fmt.Appendf(r.checksums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name)
	path := filepath.Join(r.folder, name)
	fmt.Println(path)
	return os.WriteFile(path, archive.Bytes(), 0o644)
}

func run(command *exec.Cmd) error {
	command.Stderr = os.Stderr
	return command.Run()
}

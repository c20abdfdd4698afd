package game

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// withFullDisk makes every write stop after a few bytes.
func withFullDisk(t *testing.T, write func() error) error {
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 10, Max: usual.Max}))
	defer syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)
	return write()
}

func TestAWriteThatFailsHalfWayLosesNothing(t *testing.T) {
	path := newParty(t)
	s, folder := sitDown(t, path), filepath.Dir(path)
	if err := withFullDisk(t, s.save); err == nil || err.Error() != "cannot save "+path+": file too large" || read(t, path) != unharmed {
		t.Fatalf("got %v, and\n%s", err, read(t, path))
	}
	if withFullDisk(t, func() error { return WriteFile(filepath.Join(folder, "new.yaml"), []byte(unharmed)) }) == nil {
		t.Error("a new file seems to be written")
	}
	if files, _ := os.ReadDir(folder); len(files) != 2 {
		t.Errorf("there is more than the party file and its lock: %v", files)
	}
	if must(t, s.save()); !strings.Contains(read(t, path), harmed) {
		t.Errorf("the next save gives\n%s", read(t, path))
	}
}

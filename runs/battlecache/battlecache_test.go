package battlecache

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/fitness"
)

type pairs = map[fitness.PairKey][]byte

func expect(t *testing.T, folder string, rules int64, want pairs) {
	t.Helper()
	cache := Cache{Folder: folder, Rules: rules}
	if diff := cmp.Diff(want, cache.Load(t.Context(), []int64{1, -2}, []int64{1, -2, 3})); diff != "" {
		t.Error(diff)
	}
}

func store(t *testing.T, folder string, results pairs) {
	cache := Cache{Folder: folder, Rules: 7}
	cache.Store(t.Context(), results)
}

func TestTheLongestResultsOfAPairStayUnderTheirRules(t *testing.T) {
	t.Parallel()
	folder := filepath.Join(t.TempDir(), "odd ?#% name")
	store(t, folder, pairs{{1, 3}: []byte("ab"), {-2, 1}: []byte("abc"), {1, 4}: []byte("off the hill")})
	store(t, folder, pairs{{1, 3}: []byte("abcd"), {-2, 1}: []byte("a")})
	expect(t, folder, 7, pairs{{1, 3}: []byte("abcd"), {-2, 1}: []byte("abc")})
	expect(t, folder, 8, pairs{})
}

// A writer may give up waiting for another, so the test asks only that nothing is wrong.
func TestWritersAtOnceLeaveWholeRows(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() { store(t, folder, pairs{{1, 3}: []byte("ab"), {-2, 1}: []byte("abc")}) })
	}
	group.Wait()
	expect(t, folder, 7, pairs{{1, 3}: []byte("ab"), {-2, 1}: []byte("abc")})
}

func TestDamageIsForgottenAndMended(t *testing.T) {
	t.Parallel()
	for name, damage := range map[string]func([]byte) []byte{
		"a changed row": func(file []byte) []byte {
			return bytes.ReplaceAll(file, []byte("long results"), []byte("long resulTs"))
		},
		"not a database": func(file []byte) []byte { return bytes.Repeat([]byte("text"), len(file)) },
		"cut short":      func(file []byte) []byte { return file[:len(file)/2] },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			store(t, folder, pairs{{1, 3}: []byte("long results")})
			file, err := os.ReadFile(filepath.Join(folder, fileName))
			if err == nil {
				err = os.WriteFile(filepath.Join(folder, fileName), damage(file), 0o666)
			}
			if err != nil {
				t.Fatal(err)
			}
			expect(t, folder, 7, pairs{})
			store(t, folder, pairs{{1, 3}: []byte("long")})
			expect(t, folder, 7, pairs{{1, 3}: []byte("long")})
		})
	}
}

func TestATestHasNoCacheUnlessItNamesOne(t *testing.T) {
	for value, want := range map[string]string{"": "", "off": "", "here": "here"} {
		if t.Setenv("EVOLVE_CACHE", value); Folder() != want {
			t.Errorf("EVOLVE_CACHE=%s gives %q", value, Folder())
		}
	}
}

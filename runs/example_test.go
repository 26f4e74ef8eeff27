package runs_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/evolve/evolve/runs"
)

// Store a run, and read the newest one back.
func Example() {
	ctx := context.Background()
	folder, _ := os.MkdirTemp("", "example")
	store, err := runs.Open(ctx, filepath.Join(folder, "runs.db"), runs.Create)
	if err != nil {
		log.Fatal(err)
	}
	writer, err := store.Create(ctx, runs.Run{Rules: "nano", Seed: 7, Config: `rules = "nano"`}, runs.Inputs{})
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	defer store.Close()
	defer writer.Close()

	run, _ := store.Run(ctx, 0)
	fmt.Println(run.ID, run.Rules, run.Seed, run.Status)
	// Output: 1 nano 7 running
}

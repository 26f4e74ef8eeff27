package main

import (
	"bufio"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// millionWarriors grows run 1, which has only generation 0, to 50,000 generations
// of 20 warriors. Its provisional champion is the last of them, with about 10,000 ancestors.
var millionWarriors = []string{
	`CREATE TABLE n AS WITH RECURSIVE n (id) AS (SELECT max(id) + 1 FROM warriors UNION ALL SELECT id + 1 FROM n WHERE id < 1000000) SELECT id FROM n`,
	`INSERT INTO warriors (id, run_id, serial, generation, island, origin, score, points, battles, exact, source, opcodes, code)
	 SELECT n.id, 1, n.id, n.id / 20, 0, 'nudge', 100 + n.id / 1e4 + n.id % 7, 10, 640, false,
	        printf('%sMOV.I $%d, $1%s%s', w.source, n.id, char(10), w.source), w.opcodes, w.code
	 FROM warriors w CROSS JOIN n WHERE w.id = (SELECT champion_id FROM runs)`,
	`INSERT INTO parents SELECT id, max(id - 100, 1), 'nudge', 0 FROM n`,
	`INSERT INTO tallies SELECT n.id, o.id, 30, 30, 4 FROM n CROSS JOIN opponents o`,
	`INSERT INTO generations SELECT 1, id, 110 + id / 500.0, 100 + id / 500.0, 9, 0.5, 512, 40000, 1, 105, 0.1, 400
	 FROM (SELECT rowid AS id FROM n WHERE rowid <= 50000)`,
	`INSERT INTO operators SELECT 1, g.generation, o.operator, 0.04, 20, 1500, 1, g.generation % 2
	 FROM generations g CROSS JOIN operators o WHERE g.generation > 0 AND o.run_id = 1 AND o.generation = 0`,
	`UPDATE runs SET champion_id = 1000000, crowned = false`,
	`DROP TABLE n`,
}

// BenchmarkReportViews times whole commands, and the served page, on a million warriors.
func BenchmarkReportViews(b *testing.B) {
	dir := b.TempDir()
	mustEvolve(b, dir, "-rules", "nano", "-seed", "1", "-generations", "0")
	for _, statement := range millionWarriors {
		mustQuery(b, filepath.Join(dir, "runs.db"), statement)
	}
	steps := regexp.MustCompile(`of (9,99|10,00)\d steps`) // it depends on the size of generation 0
	for b.Loop() {
		for command, want := range map[string]string{"show": "1,000,000 kept", "lineage": "== warrior 1000000,", "report": steps.String()} {
			began, cmd := time.Now(), evolveIn(b, dir, command)
			if output, err := cmd.Output(); err != nil || !regexp.MustCompile(want).Match(output) {
				b.Fatalf("%s: %v, or it does not say %q", command, err, want)
			}
			b.ReportMetric(time.Since(began).Seconds(), command+"-s")
			b.ReportMetric(cpuSeconds(cmd), command+"-cpu-s")
		}
		address := serveIn(b, dir)
		began := time.Now()
		if page := fetch(b, address+"run/1"); !steps.MatchString(page) {
			b.Fatal("the page lacks the ancestry")
		}
		b.ReportMetric(time.Since(began).Seconds(), "page-s")
	}
}

// BenchmarkReportReader times a search on one core: alone, while its page is
// fetched as often as a browser does, and while it is fetched without a pause.
func BenchmarkReportReader(b *testing.B) {
	for b.Loop() {
		alone := searchWhileRead(b, time.Hour)
		for reader, pause := range map[string]time.Duration{"browser": 2 * time.Second, "tireless": 0} {
			watched := searchWhileRead(b, pause)
			if watched.stored != alone.stored {
				b.Fatal("the reader changed the search")
			}
			b.ReportMetric(watched.seconds/alone.seconds, reader+"-time-ratio")
			b.ReportMetric(watched.cpu/alone.cpu, reader+"-cpu-ratio")
			b.ReportMetric(float64(watched.pages), reader+"-pages")
		}
	}
}

type readSearch struct {
	seconds, cpu float64
	pages        int
	stored       string
}

// searchWhileRead runs a search, and fetches its page after each pause.
func searchWhileRead(b *testing.B, pause time.Duration) (timed readSearch) {
	dir := b.TempDir()
	mustEvolve(b, dir, "-rules", "nano", "-seed", "1", "-generations", "0")
	address := serveIn(b, dir)
	began, cmd, done := time.Now(), evolveIn(b, dir, "resume", "-generations", "40", "-workers", "1"), make(chan error, 1)
	go func() {
		err := cmd.Run()
		timed.seconds = time.Since(began).Seconds()
		done <- err
	}()
	for {
		select {
		case <-time.After(pause):
			fetch(b, address+"run/1")
			timed.pages++
		case err := <-done:
			if err != nil {
				b.Fatal(err)
			}
			timed.cpu, timed.stored = cpuSeconds(cmd), reproducible(b, filepath.Join(dir, "runs.db"))
			return timed
		}
	}
}

func cpuSeconds(cmd *exec.Cmd) float64 {
	return (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
}

// serveIn starts evolve serve for the length of the test, and gives its address.
func serveIn(t testing.TB, dir string) string {
	t.Helper()
	cmd := evolveIn(t, dir, "serve", "-listen", "127.0.0.1:0")
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	address, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(address)
}

func fetch(t testing.TB, address string) string {
	t.Helper()
	response, err := http.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s, %v\n%s", address, response.Status, err, body)
	}
	return string(body)
}

func TestServePrintsAnAddressThatWorks(t *testing.T) {
	t.Parallel()
	dir := writeConfig(t, "nano")
	mustEvolve(t, dir, "-config", "c.toml", "-generations", "0")
	if page := fetch(t, serveIn(t, dir)); !strings.Contains(page, `href="/run/1"`) {
		t.Errorf("the first page does not list the run:\n%s", page)
	}
}

package web

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/runs"
)

func testSampledCountsStay(t *testing.T, b browser) {
	f := newFixture(t, "tiny", map[string]string{"imp.red": "mov 0, 1", "idle.red": "jmp 0"}, "[machine]", "cycles = 200")
	f.searchTo(t, 0)
	check(t, f.run.SetStatus(t.Context(), runs.Stopped))
	account, err := report.ReadAccount(t.Context(), f.store, 1, 0, 1) // which is what show -json prints
	check(t, err)
	if account.Champion.Exact || len(account.Matchups) == 0 {
		t.Fatalf("the champion has no sampled counts: %+v", account.Champion)
	}
	countsAreStored := func() {
		for _, m := range account.Matchups {
			b.await(fmt.Sprintf(`$("#opponent-%d .number.note").textContent === "%d / %d / %d"`, m.OpponentID, m.Wins, m.Ties, m.Losses))
		}
	}

	// The server has no time to sample until the page has been read once.
	var sampling atomic.Bool
	hurried, patient := newHandler(f.store, "", 0), newHandler(f.store, "", time.Hour)
	b.do(chromedp.Navigate(serveForTest(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		map[bool]http.Handler{false: hurried, true: patient}[sampling.Load()].ServeHTTP(w, r)
	})) + "/run/1"))
	b.await(`$("[data-changing]") && $(".strip") && !$(".strip rect")`)
	countsAreStored()
	sampling.Store(true)
	b.await(`!$("[data-changing]") && $(".strip rect")`)
	countsAreStored()
}

func testBadgeContrast(t *testing.T, b browser) {
	b.do(chromedp.Navigate(newFixture(t, "nano", nil).URL))
	b.await(`getComputedStyle($("main")).display === "grid"`)
	// A canvas lays the colours over each other, and the ratio is that of WCAG 2.
	b.await(`["light", "dark"].every((scheme) => ["running", "finished", "killed", "stopped"].every((status) => {
		const badge = Object.assign(document.createElement("span"), {className: "badge " + status});
		document.documentElement.style.colorScheme = scheme;
		document.body.append(badge);
		const pen = document.createElement("canvas").getContext("2d", {willReadFrequently: true}), style = getComputedStyle(badge);
		const light = (...colours) => {
			for (const colour of colours) { pen.fillStyle = colour; pen.fillRect(0, 0, 1, 1) }
			const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((v) => v / 255 <= 0.04045 ? v / 255 / 12.92 : ((v / 255 + 0.055) / 1.055) ** 2.4);
			return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
		};
		const ratio = light(getComputedStyle(document.body).backgroundColor, style.backgroundColor) / light(style.color);
		return Math.max(ratio, 1 / ratio) >= 4.5;
	}))`)
}

func testComparison(t *testing.T, b browser) {
	f := newFixture(t, "nano", nil)
	f.searchTo(t, 0)
	f.finish(t)
	b.do(chromedp.Navigate(f.URL + "/compare"))
	b.await(`$("#groups td") && $("#seeds td").textContent === "runs 1"`)
	b.awaitStyledAndFitting()
}

func TestAComparisonDrawsEachGroupInItsBand(t *testing.T) {
	t.Parallel()
	curve := func(label string, interval *float64) runs.Group {
		group := runs.Group{Label: label, Runs: []int64{1}}
		for _, role := range []runs.Role{runs.OnHill, runs.Validation} {
			for _, budget := range []int64{1000, 1500, 2000} {
				point := runs.CurvePoint{Role: role, Budget: budget, Estimate: runs.Estimate{Mean: float64(budget / 10), Interval: interval}}
				group.Curves = append(group.Curves, point)
			}
		}
		return group
	}
	comparison := runs.Comparison{Groups: []runs.Group{curve("<b>&", new(5.0)), curve("alone", nil)}}
	var page, figure strings.Builder
	check(t, ReportComparison(&page, comparison))
	for part, want := range map[string]int{ // two roles, each wide and narrow
		`"fill group0 band"`: 4, `"stroke group0"`: 4, `"fill group1 band"`: 0, `"stroke group1"`: 4, "150.0 ± 5.0": 2, "<b>&": 0,
	} {
		if got := strings.Count(page.String(), part); got != want {
			t.Errorf("the page has %s %d times, want %d", part, got, want)
		}
	}
	for format, want := range map[string]string{"svg": "&lt;b&gt;&amp;", "pdf": "%PDF", "png": "\x89PNG"} {
		figure.Reset()
		if check(t, CurvesFigure(&figure, comparison, format)); !strings.Contains(figure.String(), want) {
			t.Errorf("the %s lacks %q", format, want)
		}
	}
}

func TestADownloadHasTheHeaderOfAnExport(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "nano", nil)
	f.searchTo(t, 0)
	elites, err := f.store.Elites(t.Context(), 1)
	check(t, err)
	for _, id := range []int64{0, elites[0].ID} {
		page, err := loadRunPage(t.Context(), f.store, 1, id, newSamplers(0))
		check(t, err)
		file, err := base64.StdEncoding.DecodeString(strings.Split(string(page.Download()), ",")[1])
		if err != nil || !regexp.MustCompile(`\A;redcode-nano\n;name Evolved 1-\d+\n`).Match(file) {
			t.Errorf("warrior %d is downloaded as\n%s", id, file)
		}
	}
}

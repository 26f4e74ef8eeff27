package web

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/evolve/evolve/internal/testkit"
)

// A browser is a tab of a headless Chromium.
type browser struct {
	t   *testing.T
	ctx context.Context
}

// newBrowser fails the test, at its end, for anything that a page wrote to the console.
func newBrowser(t *testing.T) browser {
	path, err := exec.LookPath("chromium")
	if err != nil {
		testkit.Missing(t, "chromium")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WindowSize(1200, 900), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stop := context.WithTimeout(context.WithoutCancel(t.Context()), 5*time.Minute)
	t.Cleanup(stop)
	ctx, quit := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(quit)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)

	b, messages := browser{t, ctx}, chromedp.Console(ctx)
	t.Cleanup(func() {
		b.do(chromedp.Evaluate[chromedp.Void](`console.log("the end")`))
		for message, err := range messages {
			if check(t, err); message.Text == "the end" {
				break
			}
			t.Errorf("the console says: %s", message)
		}
	})
	return b
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	check(b.t, chromedp.Do(b.ctx, steps...))
}

// await waits for a JavaScript condition, in which $ is querySelector.
func (b browser) await(condition string) {
	b.t.Helper()
	expression := fmt.Sprintf("(($) => Boolean(%s))((selector) => document.querySelector(selector))", condition)
	if _, err := chromedp.Run(b.ctx, chromedp.Poll[bool](expression, chromedp.WithPollingTimeout(time.Minute))); err != nil {
		b.t.Fatalf("%s: %v", condition, err)
	}
}

// awaitStyledAndFitting also checks that nothing sticks out of a phone's screen.
func (b browser) awaitStyledAndFitting() {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(360, 700))
	b.await(`getComputedStyle($("main")).display === "grid" && document.documentElement.scrollWidth <= innerWidth`)
	b.do(chromedp.ResetViewport())
}

func TestInABrowser(t *testing.T) {
	core, robots := newFixture(t, "nano", hostileHill), newFixture(t, "robots", nil)
	b := newBrowser(t)

	// A live page follows its run.
	b.do(chromedp.Navigate(core.URL), chromedp.Click(chromedp.CSS(`a[href="/run/1"]`)), chromedp.WaitVisible(chromedp.CSS("h1 .running")))
	core.searchTo(t, 2)
	core.finish(t)
	b.await(`$("h1 .finished") && $("#fitness .stroke.best") && !$("[data-changing]")`)
	b.awaitStyledAndFitting()

	// A mark leads to its replay, which steps, plays and seeks.
	b.do(chromedp.Click(chromedp.CSS(".strip rect.tie")), chromedp.WaitVisible(chromedp.CSS("#player")))
	b.await(`$("#outcome").textContent.includes("a tie at tick 800")`)
	b.do(chromedp.Click(chromedp.CSS("#step")), chromedp.Click(chromedp.CSS("#step")), chromedp.Click(chromedp.CSS("#step")), chromedp.Click(chromedp.CSS("#back")))
	b.await(`$("#clock").textContent === "tick 2"`)
	b.do(chromedp.Click(chromedp.CSS("#board")))
	b.await(`/^\d\d  [A-Z]{3}\./.test($("#inspection").textContent) && $("#board").getContext("2d").getImageData(2, 2, 1, 1).data[3]`)
	b.do(chromedp.Click(chromedp.CSS("#play")))
	b.await(`$("#player").dataset.tick > 5 && $("#play").textContent === "Pause"`)
	b.do(chromedp.Evaluate[chromedp.Void](`seek.value = 800; seek.dispatchEvent(new Event("input"))`))
	b.await(`$("#clock").textContent === "tick 800" && $("#play").textContent === "Play"`)
	b.awaitStyledAndFitting()

	robots.searchTo(t, 0)
	b.do(chromedp.Navigate(robots.URL+"/replay?run=1&warrior=1&opponent=1"), chromedp.Click(chromedp.CSS("#step")))
	b.await(`$("#clock").textContent === "tick 1" && $("#log li")?.textContent.includes("begins")`)
	b.awaitStyledAndFitting()

	report, err := os.Create(filepath.Join(t.TempDir(), "run.html"))
	check(t, err)
	defer report.Close()
	check(t, Report(t.Context(), report, core.store, 0))
	b.do(chromedp.Navigate("file://" + report.Name()))
	b.await(`$("#results .name:not(:empty)").textContent.startsWith('"><img') && $("#archive a") && $("#operators li") && $("#ancestry .added")`)
	b.awaitStyledAndFitting()
}

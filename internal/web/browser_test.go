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
	ctx, quit := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...) // the cleanup below needs it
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
	for i, step := range steps {
		ctx, cancel := context.WithTimeout(b.ctx, time.Minute)
		err := chromedp.Do(ctx, step)
		if cancel(); err != nil {
			b.t.Fatalf("step %d: %v", i+1, err)
		}
	}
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
	b.do(chromedp.EmulateViewport(1200, 900))
	b.await(`innerWidth === 1200`)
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
	outcome := markLink.FindStringSubmatch(core.get(t, "/run/1"))[2]
	b.do(chromedp.Click(chromedp.CSS(".strip rect")), chromedp.WaitVisible(chromedp.CSS("#player")))
	b.await(`$("#outcome").textContent.includes("a ` + outcome + ` at tick")`)
	b.do(chromedp.Click(chromedp.CSS("#step")), chromedp.Click(chromedp.CSS("#step")))
	b.await(`$("#clock").textContent === "tick 2"`)
	b.do(chromedp.Click(chromedp.CSS("#back")))
	b.await(`$("#clock").textContent === "tick 1"`)
	b.do(chromedp.Click(chromedp.CSS("#board")))
	b.await(`/^\d\d  [A-Z]{3}\./.test($("#inspection").textContent) && $("#board").getContext("2d").getImageData(2, 2, 1, 1).data[3]`)
	b.do(chromedp.Click(chromedp.CSS("#play")))
	b.await(`$("#player").dataset.tick > 1`)
	b.do(chromedp.Evaluate[chromedp.Void](`seek.value = seek.max; seek.dispatchEvent(new Event("input"))`))
	b.await(`$("#player").dataset.tick === $("#seek").max && $("#play").textContent === "Play"`)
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

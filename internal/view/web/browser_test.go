package web

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/evolve/evolve/internal/setup/games"
	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/sim"
)

// TestInABrowser shares one Chromium, which is slow to start.
func TestInABrowser(t *testing.T) {
	t.Parallel()
	shared := newBrowser(t)
	for name, test := range map[string]func(*testing.T, browser){
		"a resumed run": testResumedRun, "a moving hill": testMovingHill, "a report": testReport,
		"the death": testDeath, "the keyboard alone": testKeyboard, "a late round of P-space": testLateRound,
		"a lost server": testLostServer, "a melee": testMelee, "robots": testRobots,
		"a sampled run": testSampledCountsStay, "badges": testBadgeContrast, "a comparison": testComparison,
	} {
		t.Run(name, func(t *testing.T) {
			b := browser{t, shared.ctx}
			defer b.do(chromedp.Navigate("about:blank")) // before its server stops
			test(t, b)
		})
	}
}

func testResumedRun(t *testing.T, b browser) {
	f := newFixture(t, "nano", hostileHill)
	f.searchTo(t, 0)
	f.run.Close()
	b.do(chromedp.Navigate(f.URL))
	b.activate(`a[href="/run/1"]`)
	b.do(chromedp.WaitVisible(chromedp.CSS("h1 .killed")))
	b.await(`!$("[data-changing]")`)
	b.run(`scrollTo(0, 300); download.focus({preventScroll: true}); getSelection().selectAllChildren(document.querySelector("#diversity .note")); refreshed.textContent = ""`)

	f.reclaim(t)
	f.searchTo(t, 2)
	f.finish(t)
	b.await(`$("h1 .finished") && $("#scores .fill.final") && $("#hall tbody tr .badge") && $("#refreshed").textContent.startsWith("Updated")`)
	b.await(`scrollY > 200 && document.activeElement.id === "download" && String(getSelection()).startsWith("How far")`)
	b.awaitStyledAndFitting()

	// A finger only chooses a mark, since it may have meant the next.
	b.run(`{ const mark = document.querySelector(".strip rect");
		for (const type of ["pointerdown", "click"]) mark.dispatchEvent(new PointerEvent(type, {pointerType: "touch", bubbles: true, cancelable: true})) }`)
	b.activate("#mark button:last-of-type")
	b.await(`location.pathname === "/run/1" && $("#mark a").href.endsWith("start=1")`)

	// The keyboard reaches a strip's marks, and each leads to its replay.
	b.run(`document.querySelector("#results .name a").focus()`)
	b.press(kb.Tab + kb.Home + kb.ArrowRight + kb.ArrowRight)
	b.awaitText("#mark:not([hidden])", "offset 6, moving first")
	b.press(kb.Enter)
	b.do(chromedp.WaitVisible(chromedp.CSS("#player")))
	b.awaitText("#outcome", "a "+markLink.FindAllStringSubmatch(f.get(t, "/run/1"), 3)[2][2]+" at tick")
}

func testMovingHill(t *testing.T, b browser) {
	f, crossed := newMovingFixture(t), int64(0)
	for id := int64(1); crossed == 0; id++ {
		steps, err := f.store.Lineage(t.Context(), id)
		if check(t, err); len(steps) == 0 {
			t.Fatal("no warrior was scored on another hill than its parent")
		}
		if steps[len(steps)-1].OtherHill {
			crossed = id
		}
	}
	b.do(chromedp.Navigate(fmt.Sprint(f.URL, "/run/1?warrior=", crossed)))
	b.await(`document.querySelectorAll("#fitness .wide .stroke.change").length === 4 && $("#progress .stroke.yardstick") && !$("[data-changing]")`)
	b.await(`$("#ancestry .step[open] .crossed") && !$(".step[open] :is(.up, .down)") && !$("#fitness").textContent.includes("sample")`)
	b.awaitStyledAndFitting()
}

func testReport(t *testing.T, b browser) {
	f := newIdlerFixture(t, hostileHill)
	f.searchTo(t, 2)
	report, err := os.Create(filepath.Join(t.TempDir(), "run.html"))
	check(t, err)
	defer report.Close()
	check(t, Report(t.Context(), report, f.store, 0))
	b.do(chromedp.Navigate("file://" + report.Name()))
	b.await(`$("#results .name").textContent.startsWith('"><img') && $("#archive a") && $("#operators li") && $("#ancestry .added")`)
	b.await(`/^Written \d{4}-/.test($("#refreshed").textContent) && atob($("#download").href.split(",")[1]) === $("#source").textContent`)
	b.awaitStyledAndFitting()
}

// At offset 10, the sniper's bomb lands in cycle 3 on the loop that both of the sitter's processes run.
const sitter, sniper = "spl loop|loop jmp loop", "nop 0|nop 0|fire mov bomb, -11|jmp 0|bomb dat 7, 7"

func serveSniping(t *testing.T) string {
	handler, _ := battleHandler(t, games.Spec{Rules: "nano"}, sitter, sniper)
	return serveForTest(t, handler) + "/replay?offset=10"
}

func testDeath(t *testing.T, b browser) {
	b.do(chromedp.Navigate(serveSniping(t)))
	b.awaitText("#verdict", "b wins in cycle 5")
	b.awaitText("#deaths", "In cycle 5, a died on DAT.F $7, $7 at 1 (b line 5, bomb), where its own code had been (line 2, loop).")
	b.awaitText("#deaths", "b wrote that cell in cycle 3, with MOV.I $2, $-11 at 12 (line 3, fire).")

	// Space plays after the slider or a button was used, and the end shows the fatal cell.
	b.click("#step")
	b.awaitText("#clock", "tick 1")
	b.press(" ")
	b.await(`$("#clock").textContent === "tick 5" && $("#play").textContent === "Play" && /bomb 01  DAT/.test($("#listing .chosen").textContent)`)
	b.run(`seek.focus(); seek.value = 2; seek.dispatchEvent(new Event("input"))`)
	b.awaitText("#clock", "tick 2")
	b.press(" ")
	b.awaitText("#clock", "tick 5")

	// The write can be visited, and the address brings that moment back.
	b.activate("#deaths li:nth-child(2) button")
	b.await(`location.search.includes("tick=3&speed=30&cell=12")`)
	b.do(chromedp.Reload())
	b.await(`$("#clock").textContent === "tick 3" && $("#source1 .chosen")?.textContent.startsWith("fire")`)
	b.click("#board")
	b.await(`/cell=(?!12)/.test(location.search) && $("#board").getContext("2d").getImageData(2, 2, 1, 1).data[3]`)

	b.run(`document.querySelector("[name=offset]").value = 76`)
	b.await(`$("[name=offset]").validity.rangeOverflow && $("[name=offset]").min === "5"`)
	b.awaitStyledAndFitting()
}

func testKeyboard(t *testing.T, b browser) {
	b.do(chromedp.Navigate(serveSniping(t)))
	b.awaitText("#verdict", "b wins")
	b.press(kb.ArrowRight + "g" + kb.Backspace + "fir" + kb.Enter) // the driver types the g even though the page prevents it
	b.await(`$("#place").validationMessage.includes("did you mean fire?")`)
	b.press("e" + kb.Enter)
	b.awaitText("#inspection", "12  MOV.I")
	b.press(kb.ArrowUp+kb.ArrowLeft, chromedp.KeyModifiers(kb.ModifierShift))
	b.awaitText("#inspection", "01  JMP.B")
	for _, step := range [][2]string{
		{"f", "Process 1 of a, at 1"}, {"f", "Process 3 of a, at 1"}, {"p", "Process 2 of b, at 11"}, {kb.ArrowRight, "Process 2 of b, at 12"},
		{"n", "Process 3 of a"}, {"e", "Process 3 is not alive"}, {kb.ArrowLeft, "Process 3 of a, at 1: runs in cycle 5"},
	} {
		b.press(step[0])
		b.awaitText("#following", step[1])
	}
}

func testLateRound(t *testing.T, b browser) {
	// It counts the rounds in P-space, and dies in cycle 5 of round 1,522 alone.
	const counter = "count ldp.ab #1, #0|add.ab #1, count|stp.b count, #1|sne.ab #1522, count|dat 0, 0|jmp 0"
	_, lineUp := battleHandler(t, games.Spec{Rules: "tiny", Machine: "core_size = 2000\ncycles = 100"}, counter, "jmp 0")
	start := lineUp.Series()[1521]
	if sim.Finish(lineUp.ReplayAfresh(start)).Outcome != sim.Tie {
		t.Fatal("it dies without the earlier rounds too, which proves nothing")
	}
	var opened atomic.Int32
	replay := lineUp.Replay
	lineUp.Replay = func(start int) sim.Replay { opened.Add(1); return replay(start) }
	handler := newBattleHandler(lineUp, []playback.Warrior{{Name: "a"}, {Name: "b"}}, "")
	b.do(chromedp.Navigate(fmt.Sprintf("%s/replay?start=%d&tick=5", serveForTest(t, handler), start)))
	b.awaitText("header", "round 1,522 of a series")
	b.await(`$("#outcome").textContent.includes("a loss at tick 5") && $("#clock").textContent === "tick 5"`)
	b.press(kb.ArrowLeft)
	b.awaitText("#clock", "tick 4")
	if opened.Load() != 1 {
		t.Errorf("the earlier rounds were played %d times", opened.Load())
	}
}

func testLostServer(t *testing.T, b browser) {
	handler, _ := battleHandler(t, games.Spec{Rules: "nano"}, sitter, sniper)
	var lost atomic.Bool
	lost.Store(true)
	address := serveForTest(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/end" || !lost.Load() { // an empty answer is no JSON
			handler.ServeHTTP(w, r)
		}
	}))
	b.do(chromedp.Navigate(address + "/replay?offset=10"))
	b.await(`$("#connection").textContent.includes("not answering") && $("#verdict").textContent.startsWith("Looking") && $("#seek").disabled`)
	lost.Store(false)
	b.await(`$("#seek").max === "5" && !$("#seek").disabled && !$("#connection").textContent`)
}

func testMelee(t *testing.T, b browser) {
	const sides = 36
	handler, _ := battleHandler(t, games.Spec{Rules: "94nop", Machine: fmt.Sprint("cycles = 50\nplayers = ", sides)},
		append(slices.Repeat([]string{"dat 0"}, sides-1), "jmp 0")...)
	b.do(chromedp.Navigate(serveForTest(t, handler)))
	b.await(`$("#deaths").children.length === 35 && new Set([...document.querySelectorAll(".side")].map((side) => getComputedStyle(side).color)).size === 36`)
	b.activate("#follow1")
	b.awaitText("#following", "Process 2 of b")
	b.awaitStyledAndFitting()
}

func testRobots(t *testing.T, b browser) {
	const reader = "my_turn { repeat(40) { say(get_pos_x()) } }"
	handler, _ := battleHandler(t, games.Spec{Rules: "robots"}, reader, reader)
	b.do(chromedp.Navigate(serveForTest(t, handler) + "/replay?tick=4"))
	b.await(`$("#log").textContent.includes("begins") && !$("#log").textContent.includes("get_pos_x") && $("#outcome").textContent`)
	b.activate("#getters")
	b.await(`$("#log").textContent.includes("get_pos_x") && $("#log").scrollTop > 0`)
	b.run(`log.scrollTop = 0`)
	b.click("#board")
	b.await(`/^\(\d+, \d+\)/.test($("#inspection").textContent) && $("#log").scrollTop === 0`)
	b.awaitStyledAndFitting()
}

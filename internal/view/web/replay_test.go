package web

import (
	"context"
	"encoding/json"
	"fmt"
	"html"
	"math/rand/v2"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/internal/setup/games"
	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/sim"
)

var markLink = regexp.MustCompile(`href="/replay\?([^"]*)"><rect class="(\w+)"`)

// sceneAt asks until the server gets there, as the browser does.
func (f fixture) sceneAt(t *testing.T, battle string, tick int) (seen scene) {
	t.Helper()
	for seen.Frame == nil {
		check(t, json.Unmarshal([]byte(f.get(t, fmt.Sprintf("/frame?%s&tick=%d", battle, tick))), &seen))
	}
	return seen
}

// checkMarks follows some marks of each outcome, which the tuned simulator gave,
// to the ends of their replays. It reports how many outcomes it met. Warrior 0 is
// the champion.
func (f fixture) checkMarks(t *testing.T, warrior, each int) int {
	t.Helper()
	followed := map[string]int{}
	for _, mark := range markLink.FindAllStringSubmatch(f.get(t, fmt.Sprint("/run/1?warrior=", warrior)), -1) {
		battle, want := html.UnescapeString(mark[1]), mark[2]
		if followed[want]++; followed[want] > each {
			continue
		}
		f.get(t, "/replay?"+battle)
		if got := f.sceneAt(t, battle, 1<<30).Outcome; got != want {
			t.Errorf("%s: the replay ends in a %s, and the strip shows a %s", battle, got, want)
		}
	}
	if len(followed) == 0 {
		t.Fatal("the page has no marks")
	}
	return len(followed)
}

func TestAReplayEndsAsItsMarkSaysInEveryGame(t *testing.T) {
	for rules, cycles := range map[string]int{
		"koth": 2000, "nano": 800, "tiny": 2000, "94": 2000, "88": 2000, "lp": 2000, "vm42": 3000, "vm42-short": 3000, "robots": 20,
	} {
		t.Run(rules, func(t *testing.T) {
			f := newFixture(t, rules, nil, "[machine]", fmt.Sprint("cycles = ", cycles))
			f.searchTo(t, 0)
			f.checkMarks(t, 0, 3)
		})
	}
}

func TestAReplayEndsAsAStoredOutcomeSays(t *testing.T) {
	f := newFixture(t, "nano", nil)
	f.searchTo(t, 2)
	f.finish(t)
	if outcomes := f.checkMarks(t, 0, 20); outcomes < 2 {
		t.Error("every battle ended alike, which proves little")
	}
	if page := f.get(t, "/run/1"); len(markLink.FindAllString(page, -1)) != 2*142 || strings.Contains(page, "data-changing") {
		t.Error("a finished run's page lacks starts, or says that it may change")
	}
}

func TestAReplayInASeriesRemembersEarlierRounds(t *testing.T) {
	// It dies at once in every other round, and otherwise sits still.
	f := newIdlerFixture(t, map[string]string{"moody.red": "mood ldp.ab #1, #0\nadd.ab #40, mood\nstp.b mood, #1\njmz.b 0, mood\n"})
	f.searchTo(t, 0)
	if outcomes := f.checkMarks(t, 1, 5); outcomes < 2 {
		t.Error("every battle ended alike, which proves little")
	}
}

func TestSeekingShowsWhatSteppingDoes(t *testing.T) {
	f := newFixture(t, "nano", nil)
	f.searchTo(t, 0)
	chance := rand.New(rand.NewPCG(1, 2))
	for range 60 {
		key := battleKey{pairKey{1, 1, 1 + chance.Int64N(2)}, chance.IntN(3)}
		stored, err := storedMatch(t.Context(), f.store, key.pairKey)
		check(t, err)
		plain, tick := stored.Replay(key.start), chance.IntN(60)
		for range tick {
			plain.Step()
		}
		got := f.sceneAt(t, fmt.Sprintf("run=1&warrior=1&opponent=%d&start=%d", key.opponent, key.start), tick)
		if diff := cmp.Diff(plain.Frame(), *got.Frame); diff != "" {
			t.Fatalf("%+v at tick %d: %s", key, tick, diff)
		}
	}
}

func TestFewReplaysOpenAtOnce(t *testing.T) {
	never, loads := make(chan struct{}), 0
	defer close(never)
	_, slow := battleHandler(t, games.Spec{Rules: "nano"}, "jmp 0", "jmp 0")
	replay := slow.Replay
	slow.Replay = func(start int) sim.Replay { <-never; return replay(start) }
	s := newReplays(func(context.Context, pairKey) (match, error) {
		loads++
		return match{slow, func(int) []playback.Warrior { return nil }, nil}, nil
	})
	for start := range mostOpening + 1 {
		check(t, s.with(t.Context(), battleKey{start: start}, time.Now(), func(*openBattle) { t.Error("it is open") }))
	}
	if loads != mostOpening {
		t.Errorf("%d replays are opening at once", loads)
	}
}

func TestGettersAreLeftOutOnRequest(t *testing.T) {
	handler, _ := battleHandler(t, games.Spec{Rules: "robots"}, "my_turn { say(get_pos_x()) }", "my_turn {}")
	f := fixture{Server: httptest.NewServer(handler)}
	defer f.Close()
	for query, want := range map[string]int{"start=0": 3, "start=0&getters=hide": 2} {
		if seen := f.sceneAt(t, query, 1); len(seen.Frame.Log) != want || seen.Robots[0].Name != "A1" {
			t.Errorf("%s: %+v, %+v", query, seen.Frame.Log, seen.Robots)
		}
	}
}

func TestABattleIsOpenedAgainOnceItsIdsStandForOthers(t *testing.T) {
	f, loads, identity := newFixture(t, "nano", nil), 0, ""
	f.searchTo(t, 0)
	s := newReplays(func(ctx context.Context, key pairKey) (match, error) {
		loads++
		return storedMatch(ctx, f.store, key)
	})
	s.identify = func(context.Context, pairKey) string { return identity }
	for _, identity = range []string{"old", "old", "new"} {
		check(t, s.with(t.Context(), battleKey{pairKey{1, 1, 1}, 0}, time.Now().Add(time.Minute), func(*openBattle) {}))
	}
	if loads != 2 {
		t.Errorf("it was loaded %d times", loads)
	}
}

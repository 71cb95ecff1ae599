package generation_test

import (
	"strings"
	"testing"

	"caskfilm/e2e/testenv"
	"caskfilm/internal/fault"
)

func TestRedoNeverUndoesATakeThatCameMeanwhile(t *testing.T) {
	t.Parallel()
	for tool, arguments := range map[string]args{"board_to_timeline": {"board_id": "board_1"}, "card_delete": {"card_id": "card_1"}} {
		s := newHarness(t)
		s.Let(testenv.InQueue)
		s.Do("board_create", args{"name": "Board"})
		s.Do("card_create", args{"kind": "prompt", "text": "A fox", "board_id": "board_1"})
		job := s.buy("image", args{"card_id": "card_1"})
		s.Do("marker_add", args{"at": 0, "name": "Before"})
		s.Do(tool, arguments)
		s.Do("marker_add", args{"at": 1, "name": "After"})
		s.Do("history_undo", args{"steps": 3})
		s.Let(testenv.Completed)
		take := s.result(job).TakeID

		s.Do("history_redo", nil)
		s.Refuses("history_redo", nil, fault.NothingToDo)
		s.Contains(s.JSON("marker_list", nil), "Before")
		s.Contains(s.JSON("card_get", args{"card_id": "card_1"}), string(take))
		if checked := s.JSON("project_check", nil); strings.Contains(checked, "slate") {
			t.Errorf("after %s: %s", tool, checked)
		}
	}
}

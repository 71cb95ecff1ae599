package flow_test

import (
	"testing"

	"caskfilm/e2e/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

type args = testenv.Args

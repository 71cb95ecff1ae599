package flow

import (
	"caskfilm/flow/edit"
	flowguides "caskfilm/mcp/guidance/flow"
	"caskfilm/mcp/host"
	"caskfilm/mcp/tools/common"
)

var guidanceTools = []tool{
	func(*edit.Editor) host.Tool { return common.Guidance(flowguides.Guides) },
}

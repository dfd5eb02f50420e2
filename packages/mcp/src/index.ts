export type { McpBudget, McpConfig, McpDecision, McpToolConfig } from "./config/config.ts";
export { readMcpConfig } from "./config/read-config.ts";
export type { McpGuardOptions } from "./guard/guard.ts";
export { type McpGuard, type McpTransport, mcpGuard } from "./mcp-guard.ts";
export { type McpRemoteProxyOptions, runMcpRemoteProxy } from "./remote/proxy.ts";
export { type McpProxyOptions, type McpServerExit, runMcpProxy } from "./stdio/proxy.ts";

// This plugin passes each event to `workreg hook opencode`, in the form that Claude Code uses.
// `workreg setup` writes this file, and replaces it when it is out of date.
import { execFile } from "node:child_process";

const [PROGRAM, ...ARGUMENTS] = ["workreg", "hook", "opencode"];
const TOOLS = { read: "Read", bash: "Bash", edit: "Edit", multiedit: "Edit", write: "Write" };

function runHook(payload) {
  return new Promise((resolve) => {
    const child = execFile(PROGRAM, ARGUMENTS, { timeout: 5000 }, (_, output) => resolve(output));
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify(payload));
  });
}

export const Workreg = async ({ client, directory }) => {
  const sessions = new Map();

  function sessionOf(id) {
    if (!sessions.has(id)) sessions.set(id, { ids: { session_id: id }, started: false, context: [] });
    return sessions.get(id);
  }

  // This never throws, because an error in a plugin would fail the agent's tool.
  async function send(session, event, fields = {}) {
    try {
      const payload = { hook_event_name: event, cwd: directory, ...session.ids, ...fields };
      const { hookSpecificOutput, systemMessage } = JSON.parse((await runHook(payload)) || "{}");
      if (hookSpecificOutput?.additionalContext) session.context.push(hookSpecificOutput.additionalContext);
      if (systemMessage) await client.tui.showToast({ body: { message: systemMessage, variant: "warning" } });
    } catch {}
  }

  function sendTool(session, event, tool, args, output) {
    const command = args?.command ?? args?.patchText;
    const tool_input = { file_path: args?.filePath, command, workdir: args?.workdir };
    // Only `workreg start` prints something for the hook.
    const tool_response = command?.includes?.("workreg") ? output : undefined;
    return send(session, event, { tool_name: TOOLS[tool] ?? tool, tool_input, tool_response });
  }

  const takeContext = (session) => session.context.splice(0).join("\n\n");

  async function end(id) {
    const session = sessions.get(id);
    sessions.delete(id);
    if (session?.started) await send(session, session.ids.agent_id ? "SubagentStop" : "SessionEnd");
  }

  return {
    async "chat.message"({ sessionID }, { message, parts }) {
      const session = sessionOf(sessionID);
      const start = session.ids.agent_id ? "SubagentStart" : "SessionStart";
      await send(session, session.started ? "UserPromptSubmit" : start);
      session.started = true;
      if (session.context.length && parts.length) {
        const ids = { id: `${parts.at(-1).id}w`, messageID: message.id, sessionID };
        parts.push({ ...ids, type: "text", synthetic: true, text: takeContext(session) });
      }
    },

    async "tool.execute.before"({ sessionID, tool }, { args }) {
      const edits = ["Edit", "Write", "apply_patch"].includes(TOOLS[tool] ?? tool);
      if (edits) await sendTool(sessionOf(sessionID), "PreToolUse", tool, args);
    },

    async "tool.execute.after"({ sessionID, tool, args }, result) {
      const session = sessionOf(sessionID);
      await sendTool(session, "PostToolUse", tool, args, result?.output);
      // The result of an MCP tool has another form, so the context then waits for the next tool.
      if (session.context.length && typeof result?.output === "string") {
        result.output += `\n\n${takeContext(session)}`;
      }
    },

    async event({ event: { type, properties } }) {
      const { info, sessionID = info?.id } = properties ?? {};
      const session = sessions.get(sessionID);
      if (type === "session.created" && info.parentID) {
        const { session_id } = sessionOf(info.parentID).ids;
        sessionOf(info.id).ids = { session_id, agent_id: info.id, agent_type: info.agent };
      } else if (type === "session.compacted" && session) {
        await send(session, "SessionStart", { source: "compact" });
      } else if (type === "session.idle" && session?.started) {
        // A subagent may be given another task later, so its ids are kept.
        session.started = !session.ids.agent_id;
        await send(session, session.ids.agent_id ? "SubagentStop" : "Stop");
      } else if (type === "session.deleted") {
        await end(sessionID);
      }
    },

    async dispose() {
      await Promise.all([...sessions.keys()].map(end));
    },
  };
};

"""The three model APIs that the hosts speak: what a request holds, and how a reply is streamed."""

import json
import uuid
from typing import NamedTuple


class ToolCall(NamedTuple):
    """`arguments` is a string for a tool that takes free text."""

    name: str
    arguments: dict | str


class Reply(NamedTuple):
    """Text ends the turn, and tool calls carry it on. A host compacts when `tokens_used` is high."""

    text: str = ""
    calls: tuple[ToolCall, ...] = ()
    tokens_used: int = 100


def texts_in(value):
    """Yields every string in a piece of JSON."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts_in(each)


def _new_id(prefix):
    return f"{prefix}_{uuid.uuid4().hex[:20]}"


class Anthropic:
    def __init__(self, body):
        self.body, self.history = body, body["messages"]
        self.offers_tools = bool(body.get("tools"))

    def prompts(self):
        for content in (message["content"] for message in self.history if message["role"] == "user"):
            yield from [content] if isinstance(content, str) else (part.get("text", "") for part in content)

    def events(self, reply):
        usage = {"input_tokens": reply.tokens_used, "output_tokens": 1}
        message = {"id": _new_id("msg"), "type": "message", "role": "assistant", "model": self.body["model"]}
        yield {"type": "message_start", "message": message | {"content": [], "usage": usage}}
        blocks = [
            (
                {"type": "tool_use", "id": _new_id("toolu"), "name": call.name, "input": {}},
                {"type": "input_json_delta", "partial_json": json.dumps(call.arguments)},
            )
            for call in reply.calls
        ] or [({"type": "text", "text": ""}, {"type": "text_delta", "text": reply.text})]
        for index, (empty, filling) in enumerate(blocks):
            yield {"type": "content_block_start", "index": index, "content_block": empty}
            yield {"type": "content_block_delta", "index": index, "delta": filling}
            yield {"type": "content_block_stop", "index": index}
        reason = "tool_use" if reply.calls else "end_turn"
        yield {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage}
        yield {"type": "message_stop"}


class OpenAI:
    def __init__(self, body):
        self.body = body
        self.history = [item for item in body["input"] if item.get("type") != "additional_tools"]
        self.offers_tools = bool(body.get("tools")) or self.history != body["input"]

    def prompts(self):
        for item in self.history:
            if item.get("role") == "user" or item.get("type") == "agent_message":
                yield from texts_in(item["content"])

    def events(self, reply):
        response = {"id": _new_id("resp")}
        yield {"type": "response.created", "response": response}
        answer = {"type": "message", "role": "assistant", "id": _new_id("msg")}
        answer["content"] = [{"type": "output_text", "text": reply.text}]
        response["output"] = list(map(self._call, reply.calls)) or [answer]
        for index, item in enumerate(response["output"]):
            yield {"type": "response.output_item.done", "output_index": index, "item": item}
        usage = {"input_tokens": reply.tokens_used, "output_tokens": 0, "total_tokens": reply.tokens_used}
        yield {"type": "response.completed", "response": response | {"status": "completed", "usage": usage}}

    def _call(self, call):
        item = {"id": _new_id("item"), "call_id": _new_id("call"), "name": call.name}
        if "." in call.name:
            item["namespace"], item["name"] = call.name.split(".")
        if isinstance(call.arguments, str):
            return item | {"type": "custom_tool_call", "input": call.arguments}
        return item | {"type": "function_call", "arguments": json.dumps(call.arguments)}


class Google:
    def __init__(self, body):
        self.body, self.history = body, body["contents"]
        self.offers_tools = bool(body.get("tools"))

    def prompts(self):
        for message in self.history:
            if message["role"] == "user":
                yield from (part.get("text", "") for part in message["parts"])

    def events(self, reply):
        parts = [{"functionCall": {"name": call.name, "args": call.arguments}} for call in reply.calls]
        content = {"role": "model", "parts": parts or [{"text": reply.text}]}
        usage = {"promptTokenCount": reply.tokens_used, "totalTokenCount": reply.tokens_used}
        yield {"candidates": [{"content": content, "finishReason": "STOP"}], "usageMetadata": usage}


def read_request(body):
    return (Anthropic if "messages" in body else Google if "contents" in body else OpenAI)(body)

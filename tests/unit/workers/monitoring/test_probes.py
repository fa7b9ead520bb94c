import httpx2
import pytest

from workreg_workers.failure import Failure
from workreg_workers.monitoring import probes


async def test_each_probe_reports_its_own_problems():
    fatal = []
    async with (
        probes.serving(("127.0.0.1", 0), lambda: fatal, lambda: ["starting"]) as port,
        httpx2.AsyncClient(base_url=f"http://127.0.0.1:{port}", trust_env=False) as web,
    ):

        async def get(path):
            response = await web.get(path)
            return response.status_code, response.text

        assert (await get("/livez?verbose"), await get("/readyz")) == ((200, "ok\n"), (503, "starting\n"))
        fatal.append("broken")
        assert (await get("/livez"), await get("/readyz")) == ((503, "broken\n"), (503, "broken\nstarting\n"))
        assert await get("/") == (404, "there are /livez, /readyz and /metrics\n")


async def test_two_workers_cannot_share_a_port_for_probes():
    async with probes.serving(("127.0.0.1", 0), list, list) as port:
        with pytest.raises(Failure, match=f"WORKREG_METRICS_LISTEN: 127.0.0.1:{port} cannot be used"):
            async with probes.serving(("127.0.0.1", port), list, list):
                pass

"""schema.sql is what the migrations make."""

import psycopg

from tests.conftest import ROOT
from tests.support.stack import new_database

_PARTS = """
WITH own AS (SELECT * FROM pg_class WHERE relnamespace = 'public'::regnamespace)
SELECT concat_ws(' ', relname, relkind, relpersistence, reloptions) FROM own WHERE relkind <> 'i'
UNION ALL
SELECT concat_ws(' ', relname, attname, format_type(atttypid, atttypmod), attnotnull, attidentity,
                 attgenerated, attstorage, attcollation::regcollation, pg_get_expr(adbin, adrelid))
FROM own JOIN pg_attribute ON attrelid = own.oid LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
WHERE relkind = 'r' AND attnum > 0 AND NOT attisdropped
UNION ALL
SELECT relname || ' ' || pg_get_constraintdef(c.oid) FROM own JOIN pg_constraint c ON conrelid = own.oid
UNION ALL
SELECT pg_get_indexdef(oid) FROM own WHERE relkind = 'i'
UNION ALL
SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal
UNION ALL
SELECT pg_get_functiondef(oid) FROM pg_proc WHERE pronamespace = 'public'::regnamespace
"""


async def test_it_has_the_same_tables_indexes_triggers_and_functions(postgres):
    with (
        psycopg.connect(await new_database(postgres, migrated=True)) as migrated,
        psycopg.connect(await new_database(postgres, migrated=False)) as described,
    ):
        described.execute((ROOT / "store/workreg_store/schema.sql").read_text())
        made, written = ({part for (part,) in conn.execute(_PARTS)} for conn in (migrated, described))

    assert any("FUNCTION public.save_batch" in part for part in made)
    assert (sorted(made - written), sorted(written - made)) == ([], [])

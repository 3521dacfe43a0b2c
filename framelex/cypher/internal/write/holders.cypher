// What framelex is doing on this server, in transactions that wait for nothing.
SHOW TRANSACTIONS YIELD metaData, status
WHERE metaData.framelex IS NOT NULL AND NOT status STARTS WITH 'Blocked'
RETURN metaData.framelex AS purpose

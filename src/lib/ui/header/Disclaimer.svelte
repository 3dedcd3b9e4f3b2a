<script lang="ts"></script>

<p class="hint">
  This project is not affiliated with or endorsed by the Apache Software Foundation. Apache Airflow is a trademark of
  the Foundation.
</p>

<style>
  p {
    margin-top: 24px;
    font-size: 12px;
  }
</style>

<script lang="ts"></script>

<p class="problem" role="alert">
  Some of this could not be loaded. Reload the page once you are online; your work stays.
</p>
